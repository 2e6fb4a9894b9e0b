"""Rooms: a class or a club plays in rounds. It imports the core, and never the reverse."""
