"""The rivals' rules and the mathematics of their lessons. They need no database."""
