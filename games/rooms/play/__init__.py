"""The rooms' writers. They lock matches, then players, as the core does, and then the room."""
