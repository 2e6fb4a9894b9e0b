"""Reads a socket's address, which names its topics so that opening it needs no database."""

import re
from functools import lru_cache
from urllib.parse import parse_qsl

from django.core.signing import BadSignature, Signer

PATH = "/live/"
_SALT = "live-player"
_NAMED_BY_ID = ("match", "challenge", "room")
_DRAWN_AT = re.compile(r"&drawn=(\d{1,15})$")


@lru_cache(maxsize=4096)
def player_pass(player_id: int) -> str:
    return Signer(salt=_SALT).sign(str(player_id))


def topics_in(query: str) -> list[str]:
    asked = dict(parse_qsl(query[:500]))
    topics = [f"{kind}:{asked[kind]}" for kind in _NAMED_BY_ID if kind in asked]
    if "lobby" in asked:
        topics.append("lobby")
    try:
        return [*topics, f"player:{Signer(salt=_SALT).unsign(asked.get('player', ''))}"]
    except BadSignature:
        return topics


def drawn_at(query: str) -> float | None:
    """Reads when the server began to draw the page. Only a page's first socket says so."""
    named = _DRAWN_AT.search(query[:500])
    return int(named[1]) / 1000 if named else None
