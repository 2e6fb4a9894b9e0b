"""What needs no database: who meets whom, what a game is worth, and reading a list of names."""
