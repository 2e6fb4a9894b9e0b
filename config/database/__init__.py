"""The database as a whole: its schema, its files and copies of it."""
