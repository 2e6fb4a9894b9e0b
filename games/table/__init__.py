"""A match as its table shows it."""
