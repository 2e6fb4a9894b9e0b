"""Signed passes, and a socket's address. The event loop checks them without the database."""

from functools import lru_cache
from urllib.parse import parse_qsl

from django.core.signing import BadSignature, Signer

PATH = "/live/"
_SALT, _SEAT_SALT = "live-player", "live-seat"
_NAMED_BY_ID = ("match", "challenge", "room")


@lru_cache(maxsize=4096)
def player_pass(player_id: int) -> str:
    return Signer(salt=_SALT).sign(str(player_id))


@lru_cache(maxsize=4096)
def seat_pass(code: str, player_id: int) -> str:
    """Proves, in a live table's address, that its request is from one of that game's players."""
    return Signer(salt=_SEAT_SALT).sign(f"{code}.{player_id}")


@lru_cache(maxsize=4096)
def seat_in(signed: str) -> tuple[str, str] | None:
    """Returns the match's code and the player's id, if the pass is one of the site's."""
    try:
        code, _dot, player = Signer(salt=_SEAT_SALT).unsign(signed).partition(".")
    except BadSignature:
        return None
    return code, player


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
    ms = dict(parse_qsl(query[:500])).get("drawn", "")
    return int(ms) / 1000 if ms.isdecimal() and len(ms) <= 15 else None
