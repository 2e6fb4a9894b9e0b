"""A ladder of computer opponents, and their lessons. The core never imports it."""
