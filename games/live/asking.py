"""The query of a live part's address: one builder for pages, and one parser for the server.

It is all in the address, since a proxy may drop a header.
"""

from functools import lru_cache
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

_LONGEST_QUERY = 500


class Asking(NamedTuple):
    """What a page tells the server about itself when it asks for its live part."""

    # It wants its live part alone.
    part: bool = False
    # How many moves it has seen.
    since: int | None = None
    # The version of the game under way that it shows.
    version: int | None = None
    # It was a player's, whoever is logged in by now.
    seated: bool = False
    # It is there for what comes next, and was not opened to look at an old game.
    follows: bool = False
    # It shows that the rival has lost the connection.
    silent: bool = False
    # The server may keep the request until there is news. Scripts add this and the next three.
    hold: bool = False
    # Its tab is in the background, or has just gone there.
    unseen: bool = False
    left: bool = False
    # Another tab of its browser has gone to the table, so it is not to be sent there.
    stays: bool = False
    # The line in which the request waits its turn, with the rest of its room.
    line: str = ""
    # The pass of a player in a live game, from `address.seat_pass`.
    seat: str = ""


# What single pages say, and their own views read.
_OTHER_FACTS = {"at", "back", "hosting", "lang", "own", "state", "typing"}
_FLAGS = [name for name, default in Asking._field_defaults.items() if default is False]


def source(path: str, **facts: object) -> str:
    """Builds the address at which a live part asks. A fact that does not hold is left out."""
    if unknown := facts.keys() - Asking._fields - _OTHER_FACTS:
        raise TypeError(f"No view reads {unknown} from a live part's address.")
    told = {
        name: 1 if fact is True else fact for name, fact in facts.items() if fact or _is_0(fact)
    }
    return f"{path}?{urlencode({'part': 1} | told)}"


def read(query: str) -> Asking:
    return _read(query[:_LONGEST_QUERY])


def number(text: str) -> int | None:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None


@lru_cache(maxsize=1024)
def _read(query: str) -> Asking:
    """Parses a query. It is cached because the event loop, the lane and the view each read it."""
    told = dict(parse_qsl(query))
    return Asking(
        since=number(told.get("since", "")),
        version=number(told.get("version", "")),
        line=told.get("line", "")[:16],
        seat=told.get("seat", ""),
        **{flag: flag in told for flag in _FLAGS},
    )


def _is_0(fact: object) -> bool:
    return fact == 0 and fact is not False
