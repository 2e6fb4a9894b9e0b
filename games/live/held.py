"""A waiting table's request is held on the event loop until its match has news.

The answer then leaves as soon as the rival has moved, which saves a round trip over asking for it.
"""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, NamedTuple

from games.live import address, asking, hub

# The view runs after this long in any case, and so learns that the player is still there.
SECONDS = 5
MOST_PLAYERS = 5_000
# A browser has six connections to a host, and a move must always find one free.
MOST_HELD_EACH = 2

_held_for: Counter[str] = Counter()


class Awaited(NamedTuple):
    code: str
    version: int
    player: str


def awaited_by(scope: Mapping[str, Any]) -> Awaited | None:
    """Says what the request waits for, if it asks to be held and has a seat's pass."""
    asked = asking.read(scope["query_string"].decode("latin-1"))
    seat = address.seat_in(asked.seat) if asked.hold and scope["method"] == "GET" else None
    return Awaited(seat[0], asked.version, seat[1]) if seat and asked.version else None


async def wait(code: str, version: int, player: str, gone: Callable[[], Awaitable[Any]]) -> None:
    """Waits a while for a newer version. Raises ConnectionError if `gone` returns first."""
    is_full = _held_for[player] >= MOST_HELD_EACH or len(_held_for) >= MOST_PLAYERS
    if is_full or hub.version_of(code) > version:
        return
    news, topics = asyncio.get_running_loop().create_future(), [f"match:{code}"]

    def hear(notice: str) -> None:
        # The notice of the page's own move may come after its request.
        if not news.done() and (hub.version_of(code) > version or notice == hub.ANYTHING):
            news.set_result(None)

    leaving = asyncio.ensure_future(gone())
    _held_for[player] += 1
    hub.subscribe(hear, topics)
    try:
        await asyncio.wait([news, leaving], timeout=SECONDS, return_when=asyncio.FIRST_COMPLETED)
        if leaving.done():
            raise ConnectionError
    finally:
        leaving.cancel()
        hub.unsubscribe(hear, topics)
        _held_for[player] -= 1
        if not _held_for[player]:
            del _held_for[player]
