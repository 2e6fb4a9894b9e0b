"""The ladder and the mathematics of its lessons, in the standard library alone."""
