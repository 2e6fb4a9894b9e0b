"""A socket is told which of its topics have changed. A page whose socket is refused polls."""

import asyncio
from collections import Counter
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.db import connection

from accounts import tokens
from accounts.models import User
from accounts.throttle import counted_as
from games.live import address, hub
from games.models import statements
from games.models.site_settings import last_known

SOCKETS_PER_WORKER = 10_000
SOCKETS_PER_ADDRESS = 1_000
# A socket that stops reading is owed few notices: the last of them stands for all the rest.
MOST_UNSENT = 20

_open_sockets: Counter[str] = Counter()


async def serve(scope: dict[str, Any], receive: Any, send: Any) -> None:
    await receive()
    client = counted_as((scope.get("client") or [""])[0])
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    query = scope["query_string"].decode("latin-1")
    topics, drawn_at = address.topics_in(query), address.drawn_at(query)
    if not (scope["path"] == address.PATH and await _admits(headers, topics)):
        await send({"type": "websocket.close"})
    elif _is_crowded(client):
        await send({"type": "websocket.http.response.start", "status": 429})
        await send({"type": "websocket.http.response.body", "body": b""})
    else:
        tell = Outbox(send).tell
        _open_sockets[client] += 1
        try:
            await send({"type": "websocket.accept"})
            hub.subscribe(tell, topics)
            if drawn_at is not None and hub.may_have_changed(topics, since=drawn_at):
                tell(hub.ANYTHING)
            # A page pings to find out whether its socket outlived a sleep or a change of network.
            while (await receive())["type"] == "websocket.receive":
                tell('{"topic": "pong"}')
        finally:
            hub.unsubscribe(tell, topics)
            _open_sockets[client] -= 1
            if not _open_sockets[client]:
                del _open_sockets[client]


class Outbox:
    def __init__(self, send: Any) -> None:
        self._send, self.unsent = send, set[asyncio.Task[None]]()

    def tell(self, text: str) -> None:
        if len(self.unsent) < MOST_UNSENT:
            is_last = len(self.unsent) == MOST_UNSENT - 1
            task = asyncio.create_task(self._send_unless_closed(hub.ANYTHING if is_last else text))
            self.unsent.add(task)
            task.add_done_callback(self.unsent.discard)

    async def _send_unless_closed(self, text: str) -> None:
        with suppress(OSError, RuntimeError):
            await self._send({"type": "websocket.send", "text": text})


def _is_crowded(client: str) -> bool:
    from_here = _open_sockets[client] if settings.RATE_LIMITS else 0
    return from_here >= SOCKETS_PER_ADDRESS or _open_sockets.total() >= SOCKETS_PER_WORKER


async def _admits(headers: dict[bytes, str], topics: list[str]) -> bool:
    origin, host = headers.get(b"origin"), headers.get(b"host", "").lower()
    # Browsers always send an origin. Programs send none, and have no cookies to abuse.
    if origin and origin.lower() not in (settings.SITE_URL, f"http://{host}", f"https://{host}"):
        return False
    sent = headers.get(b"authorization", "")
    return not last_known().members_only or await asyncio.to_thread(_is_known, sent, topics)


def _is_known(authorization: str, topics: list[str]) -> bool:
    """Whether a socket has a valid API token, or the signed pass of an active player."""
    players = [topic.removeprefix("player:") for topic in topics if topic.startswith("player:")]
    try:
        by_token = statements.token_owner.first(tokens.digest(tokens.sent_in(authorization)))
        return bool(by_token) or User.objects.filter(player__in=players, is_active=True).exists()
    finally:
        connection.close()
