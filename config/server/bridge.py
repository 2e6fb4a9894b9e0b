"""Runs Django's WSGI handler on a few threads under an ASGI server.

Those threads keep their database connections, which Django's ASGI handler cannot do. The body
is read before a thread is taken, so a stalled upload holds none.
"""

import asyncio
import sys
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from contextvars import Context
from functools import partial
from io import BytesIO
from time import time_ns
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.core.handlers.wsgi import WSGIHandler

from accounts.routes import Lane, RawRequest
from config.server import lanes
from config.server.sharing import Sharing
from games.live import held

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Reply = tuple[int, list[tuple[bytes, bytes]], bytes]

UPLOAD_SECONDS = 30
_STALLED_DOWNLOAD_SECONDS = 60
_DOWNLOADS_EACH = 8
_HEALTH_SECONDS = 3
# All that a shared answer may depend on, beside its address. It never sees a cookie.
_SHARED_HEADERS = (b"host", b"accept-encoding")


class WsgiBridge:
    def __init__(self, handler: WSGIHandler) -> None:
        self.handler = handler
        self.threads = lanes.threads_by_lane()
        self._sharing = Sharing[Reply]()
        self._downloads_of: Counter[str] = Counter()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        with suppress(ConnectionError):
            try:
                async with asyncio.timeout(UPLOAD_SECONDS):
                    body = await _read_body(scope, receive)
            except (TimeoutError, RequestDataTooBig) as error:
                # RefusalMiddleware says why, in the viewer's language.
                status = 408 if isinstance(error, TimeoutError) else 413
                unread = {"CONTENT_TYPE": "", "poison_crown.unread": status}
                await _send(send, await self._run(Lane.PAGES, wsgi_environ(scope, b"") | unread))
            else:
                await self._route(scope, body, receive, send)

    def finish(self) -> None:
        """Waits for the requests that are running, and drops the rest."""
        for threads in self.threads.values():
            threads.pool.shutdown(cancel_futures=True)

    async def _route(self, scope: Message, body: bytes, receive: Receive, send: Send) -> None:
        query = scope["query_string"].decode("latin-1")
        lane = lanes.choose(scope["path"], RawRequest(scope["method"], query, body))
        if awaited := held.awaited_by(scope):
            await held.wait(*awaited, gone=receive)
        if lane is Lane.SPECTATORS:
            await _send(send, await self._shared(scope))
        elif lane is Lane.HEALTH:
            await _send(send, await self._check_health(wsgi_environ(scope, body)))
        else:
            await self._serve(lane, wsgi_environ(scope, body), receive, send)

    async def _run(self, lane: Lane, environ: Message, gone: Receive | None = None) -> Reply:
        reads = environ["REQUEST_METHOD"] == "GET"
        line = lanes.line_of(environ["PATH_INFO"], environ["QUERY_STRING"]) if reads else None
        return await self.threads[lane].run(partial(self._respond, environ), gone, line)

    async def _check_health(self, environ: Message) -> Reply:
        try:
            async with asyncio.timeout(_HEALTH_SECONDS):
                return await self._run(Lane.HEALTH, environ)
        except TimeoutError:
            headers = [(b"content-type", b"application/json")]
            return 503, headers, b'{"status": "database unavailable"}'

    async def _shared(self, scope: Message) -> Reply:
        headers = tuple(header for header in scope["headers"] if header[0] in _SHARED_HEADERS)

        async def draw() -> Reply:
            environ = wsgi_environ(scope | {"headers": headers}, b"")
            return await self._run(Lane.UPDATES, environ)

        asked = (scope["method"], scope["path"], scope["query_string"], headers)
        return await self._sharing.answer(asked, draw)

    async def _serve(self, lane: Lane, environ: Message, receive: Receive, send: Send) -> None:
        asker = environ["HTTP_COOKIE"]
        greedy = lane is Lane.DOWNLOADS and self._downloads_of[asker] >= _DOWNLOADS_EACH
        if greedy or self.threads[lane].requests >= self.threads[lane].most:
            # RefusalMiddleware says so, as a page or as JSON and in the viewer's language.
            lane, environ["poison_crown.busy"] = Lane.PAGES, True
        downloads = Counter([asker] if lane is Lane.DOWNLOADS else [])
        self.threads[lane].requests += 1
        self._downloads_of += downloads
        try:
            if downloads:
                await self._stream(environ, receive, send)
            else:
                # A write runs even if its client leaves. A read or a password check is dropped.
                stands = environ["REQUEST_METHOD"] != "GET" and lane is not Lane.PASSWORDS
                await _send(send, await self._run(lane, environ, None if stands else receive))
        finally:
            self.threads[lane].requests -= 1
            self._downloads_of -= downloads

    async def _stream(self, environ: Message, receive: Receive, send: Send) -> None:
        """Sends a download a piece at a time, in turn with others. An unread one does no work."""
        # Downloads share one thread, so each keeps its language and time zone in a context.
        context, pool = Context(), self.threads[Lane.DOWNLOADS].pool

        def in_turn(step: Callable[..., Any], *arguments: Any) -> asyncio.Future[Any]:
            return asyncio.wrap_future(pool.submit(lambda: context.run(step, *arguments)))

        status, headers, response = await in_turn(self._start, environ)
        gone, pieces = asyncio.ensure_future(receive()), iter(response)
        try:
            await send({"type": "http.response.start", "status": status, "headers": headers})
            while not gone.done():
                piece = await in_turn(next, pieces, None)
                more = piece is not None
                message = {"type": "http.response.body", "body": piece or b"", "more_body": more}
                async with asyncio.timeout(_STALLED_DOWNLOAD_SECONDS):
                    await send(message)
                if not more:
                    break
        except TimeoutError:
            return  # Left unfinished, so that the browser marks it as failed.
        finally:
            gone.cancel()
            in_turn(response.close)

    def _start(self, environ: Message) -> tuple[int, list[tuple[bytes, bytes]], Any]:
        started: list[Any] = []
        response = self.handler(environ, lambda *start: started.extend(start))  # type: ignore[arg-type]
        status, headers = started
        encoded = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]
        return int(status[:3]), encoded, response

    def _respond(self, environ: Message) -> Reply:
        environ["poison_crown.begun_ms"] = str(time_ns() // 1_000_000)
        status, headers, response = self._start(environ)
        try:
            return status, headers, b"".join(response)
        finally:
            response.close()


async def _send(send: Send, reply: Reply) -> None:
    status, headers, content = reply
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": content})


async def _read_body(scope: Message, receive: Receive) -> bytes:
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0
    if any(name == b"content-length" and int(value) > limit for name, value in scope["headers"]):
        raise RequestDataTooBig
    body = bytearray()
    while True:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionError
        body += message.get("body", b"")
        if len(body) > limit:
            raise RequestDataTooBig
        if not message.get("more_body"):
            return bytes(body)


def wsgi_environ(scope: Message, body: bytes) -> Message:
    # On a unix socket a server may name neither end.
    host, port = scope.get("server") or ("localhost", 80)
    environ = {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0] if scope.get("client") else "",
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": BytesIO(body),
        "wsgi.errors": sys.stderr,
    }
    for key, value in _header_variables(scope):
        joiner = "; " if key == "HTTP_COOKIE" else ","
        environ[key] = environ[key] + joiner + value if key in environ else value
    return environ | {
        "CONTENT_LENGTH": str(len(body)),
        "CONTENT_TYPE": _without_charset(environ.get("CONTENT_TYPE", "")),
        "HTTP_COOKIE": _without_escapes(environ.get("HTTP_COOKIE", "")),
    }


def _without_charset(content_type: str) -> str:
    """Drops every parameter but `boundary` from a content type, since all text is UTF-8.

    Django would use any codec that is named, and parse a long list slowly.
    """
    kind, *parameters = content_type[:300].split(";")
    boundary = (each for each in parameters if each.strip().lower().startswith("boundary="))
    return ";".join([kind, *boundary])


def _without_escapes(cookies: str) -> str:
    """Drops cookies with a backslash. We set none, and Python before 3.11.10 reads them slowly."""
    return ";".join(cookie for cookie in cookies.split(";") if "\\" not in cookie)


def _header_variables(scope: Message) -> Iterator[tuple[str, str]]:
    for name, value in scope["headers"]:
        # WSGI spells X-A and X_A alike, so one could pose as the other.
        if b"_" not in name:
            key = name.decode("latin-1").upper().replace("-", "_")
            yield key if key == "CONTENT_TYPE" else f"HTTP_{key}", value.decode("latin-1")
