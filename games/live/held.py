"""A waiting table's request is held on the event loop until its match has news.

The answer then leaves as soon as the rival has moved, which saves a round trip over asking for it.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from games.live import asking, hub

# The view runs after this long in any case, and so learns that the player is still there.
SECONDS = 5
MOST_HELD = 5_000
_MATCH = re.compile(r"/matches/(\w{1,16})/")

_held: set[asyncio.Future[None]] = set()


def awaited_by(scope: Mapping[str, Any]) -> tuple[str, int] | None:
    """Returns the match's code and the page's version of it, if the request asks to be held."""
    asked = asking.read(scope["query_string"].decode("latin-1"))
    match = _MATCH.fullmatch(scope["path"]) if asked.hold and scope["method"] == "GET" else None
    return (match[1], asked.version) if match and asked.version else None


async def wait(code: str, version: int, gone: Callable[[], Awaitable[Any]]) -> None:
    """Waits a while for a newer version. Raises ConnectionError if `gone` returns first."""
    if hub.version_of(code) > version or len(_held) >= MOST_HELD:
        return
    news, topics = asyncio.get_running_loop().create_future(), [f"match:{code}"]

    def hear(notice: str) -> None:
        # The notice of the page's own move may come after its request.
        if not news.done() and (hub.version_of(code) > version or notice == hub.ANYTHING):
            news.set_result(None)

    leaving = asyncio.ensure_future(gone())
    _held.add(news)
    hub.subscribe(hear, topics)
    try:
        await asyncio.wait([news, leaving], timeout=SECONDS, return_when=asyncio.FIRST_COMPLETED)
        if leaving.done():
            raise ConnectionError
    finally:
        leaving.cancel()
        hub.unsubscribe(hear, topics)
        _held.discard(news)
