"""A ladder of seven computer opponents, and five lessons. The core never imports it."""
