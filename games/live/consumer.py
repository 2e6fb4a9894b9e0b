import asyncio
import json
from collections import Counter
from typing import Any
from urllib.parse import urlsplit

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from accounts.throttle import counted_as
from games.live import address, gate, hub

SOCKETS_PER_WORKER = 10_000
SOCKETS_PER_ADDRESS = 1_000
# A socket that stops reading is owed few notices: the last of them stands for all the rest.
MOST_UNSENT = 20
_ALL = json.dumps({"topic": hub.EVERYTHING})

_open_sockets: Counter[str] = Counter()


class LiveConsumer(AsyncWebsocketConsumer):
    """A refused socket costs its page nothing: it polls."""

    topics: list[str] | None = None

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Here and at the end, Channels would visit a thread to close connections. There are none.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        self.client = counted_as((self.scope.get("client") or [""])[0])
        if self.scope["path"] != address.PATH or not self._same_origin():
            await self.close()
            return
        if self._crowded():
            await self.base_send({"type": "websocket.http.response.start", "status": 429})
            await self.base_send({"type": "websocket.http.response.body", "body": b""})
            return
        if not await gate.admits(dict(self.scope)):
            await self.close()
            return
        self.unsent: set[asyncio.Task[None]] = set()
        self.topics = address.topics_in(self.scope["query_string"].decode("latin-1"))
        _open_sockets[self.client] += 1
        await self.accept()
        hub.subscribe(self.tell, self.topics)

    async def websocket_disconnect(self, message: dict[str, Any]) -> None:
        await self.disconnect(message["code"])
        raise StopConsumer

    async def disconnect(self, code: int) -> None:
        if self.topics is not None:
            hub.unsubscribe(self.tell, self.topics)
            _open_sockets[self.client] -= 1
            if not _open_sockets[self.client]:
                del _open_sockets[self.client]

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """A page pings to find out whether its socket outlived a sleep or a change of network."""
        self.tell('{"topic": "pong"}')

    def tell(self, text: str) -> None:
        if len(self.unsent) < MOST_UNSENT:
            is_last = len(self.unsent) == MOST_UNSENT - 1
            task = asyncio.create_task(self._send_quietly(_ALL if is_last else text))
            self.unsent.add(task)
            task.add_done_callback(self.unsent.discard)

    async def _send_quietly(self, text: str) -> None:
        try:
            await self.send(text)
        except (OSError, RuntimeError):
            return  # The socket closed meanwhile; its disconnect follows.

    def _same_origin(self) -> bool:
        """Browsers always send an origin. Programs send none, and have no cookies to abuse."""
        headers = {name: value.decode("latin-1").lower() for name, value in self.scope["headers"]}
        origin = headers.get(b"origin")
        if origin is None or origin == (settings.SITE_URL or None):
            return True
        try:
            return bool(urlsplit(origin).netloc == headers.get(b"host"))
        except ValueError:
            return False

    def _crowded(self) -> bool:
        from_here = _open_sockets[self.client] if settings.RATE_LIMITS else 0
        return from_here >= SOCKETS_PER_ADDRESS or _open_sockets.total() >= SOCKETS_PER_WORKER
