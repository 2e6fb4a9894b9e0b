"""Live updates. A socket carries only "this changed"; the page then fetches its own view."""
