"""uvicorn's two protocols, with limits on what a client may make the server hold."""

import asyncio
from http import HTTPStatus

from uvicorn._types import ASGI3Application
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame

from games.live import held

_HEAD_BYTES = 64 * 1024
HEAD_SECONDS = 10.0
UNREAD_SECONDS = 60.0
_MOST_PIPELINED = 100
# Closing at once on unread data would reset the connection, and lose the refusal.
_LINGER_SECONDS = 2

_SOCKET_BYTES, _SOCKET_SECONDS = 16 * 1024, 10
_MOST_FRAGMENTS = 1024


class Http(HttpToolsProtocol):
    # What may still arrive before a head ends or a body goes on. It bounds trailers too.
    _bytes_left = _HEAD_BYTES
    _in_head = _refused = False
    _deadline: asyncio.TimerHandle | None = None
    _unread: asyncio.TimerHandle | None = None
    _running: RequestResponseCycle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._expect_head()

    def connection_lost(self, exc: Exception | None) -> None:
        for timer in (self._deadline, self._unread):
            if timer:
                timer.cancel()
        # uvicorn tells only the last of several pipelined requests, not the one being answered.
        if self._running and not self._running.response_complete:
            self._running.disconnected = True
            self._running.message_event.set()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        while data and not self._refused:
            piece, data = data[: self._bytes_left], data[self._bytes_left :]
            self._bytes_left -= len(piece)
            super().data_received(piece)
            if self.transport.is_closing() or self.transport.get_protocol() is not self:
                return
            if not self._bytes_left:
                self._refuse(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE)
            elif len(self.pipeline) > _MOST_PIPELINED:
                self._refuse(HTTPStatus.TOO_MANY_REQUESTS)
            elif not (self._deadline or self._answering()):
                self._expect_head()

    def on_message_begin(self) -> None:
        self._in_head = True
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._bytes_left, self._in_head = _HEAD_BYTES, False
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._bytes_left = _HEAD_BYTES
        super().on_body(body)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._unread = self.loop.call_later(UNREAD_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._unread:
            self._unread.cancel()

    def shutdown(self) -> None:
        super().shutdown()
        # A stop waits for every answer, and a held request has none to give.
        if self._running and self._answering() and held.awaited_by(self._running.scope):
            self.transport.close()

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: ASGI3Application) -> None:
        self._running = cycle
        super()._start_asgi_task(cycle, app)

    def _answering(self) -> bool:
        return self.cycle is not None and not self.cycle.response_complete

    def _expect_head(self) -> None:
        self._deadline = self.loop.call_later(
            HEAD_SECONDS, self._refuse, HTTPStatus.REQUEST_TIMEOUT
        )

    def _refuse(self, status: HTTPStatus) -> None:
        if self._refused or self.transport.is_closing():
            return
        self._refused = True
        if self._answering():
            self.transport.abort()
        elif self._in_head:
            self.transport.write(
                f"HTTP/1.1 {status.value} {status.phrase}\r\n"
                f"content-type: text/plain\r\ncontent-length: {len(status.phrase)}\r\n"
                f"connection: close\r\n\r\n{status.phrase}".encode()
            )
            self.transport.write_eof()
            self.loop.call_later(_LINGER_SECONDS, self.transport.abort)
        else:
            # Nothing was asked, and a browser would take a refusal for its next answer.
            self.transport.close()


class Socket(WebSocketsSansIOProtocol):
    """Drops a socket that sends too much. Pages send little, and pongs can pile up unread."""

    _bytes_left, _refill_at = 0, 0.0

    def data_received(self, data: bytes) -> None:
        if self.handshake_initiated:
            if (now := self.loop.time()) >= self._refill_at:
                self._bytes_left, self._refill_at = _SOCKET_BYTES, now + _SOCKET_SECONDS
            self._bytes_left -= len(data)
            if self._bytes_left < 0:
                self.transport.abort()
                return
        super().data_received(data)

    def handle_cont(self, event: Frame) -> None:
        # Empty fragments count nothing towards a message's size.
        if len(self.frames) > _MOST_FRAGMENTS:
            self.transport.abort()
        else:
            super().handle_cont(event)

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        # Closing alone waits for ever for the peer to read what is left.
        self.transport.abort()
