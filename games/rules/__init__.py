"""Both games in the standard library alone. States are frozen; randomness is passed in."""
