"""Live updates. A socket says only that something changed, and a held request waits for that."""
