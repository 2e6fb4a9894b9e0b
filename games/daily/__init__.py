"""The pizza of the day. It imports the core, and never the reverse."""
