"""The JSON API. It calls the same writers and readers as the pages."""

from games.api import challenges, matches, players, sessions
from games.api.base import api

for module in (players, matches, sessions, challenges):
    api.add_router("", module.router)

__all__ = ["api"]
