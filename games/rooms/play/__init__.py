"""The rooms' writers. Locks go on from the core's order: matches, players, and then the room."""
