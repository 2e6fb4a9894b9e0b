"""Runs Django's WSGI handler on a few threads under an ASGI server.

Those threads keep their database connections, which Django's ASGI handler cannot do. The body
is read before a thread is taken, so a stalled upload holds none.
"""

import asyncio
import json
import sys
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import connection

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Reply = tuple[int, list[tuple[bytes, bytes]], bytes]

THREADS = 4
UPLOAD_SECONDS = 30


class BodyTooLarge(Exception):
    pass


class WsgiBridge:
    def __init__(self, handler: WSGIHandler) -> None:
        self.handler = handler
        self.pool = ThreadPoolExecutor(THREADS, thread_name_prefix="request")
        # Moves have a lane of their own, so that no export or password hash can hold one up.
        # SQLite takes one writer at a time, and more threads would only fight over the GIL.
        movers = 1 if connection.vendor == "sqlite" else THREADS
        self.move_pool = ThreadPoolExecutor(movers, thread_name_prefix="move")

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        try:
            async with asyncio.timeout(UPLOAD_SECONDS):
                body = await _read_body(scope, receive)
        except ConnectionError:
            return
        except TimeoutError:
            reply = _refusal(408, "too_slow", f"A request must arrive in {UPLOAD_SECONDS} seconds.")
        except BodyTooLarge:
            limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
            reply = _refusal(413, "too_large", f"A request body may have at most {limit} bytes.")
        else:
            loop = asyncio.get_running_loop()
            pool = self.move_pool if scope["path"].endswith(("/moves", "/moves/")) else self.pool
            reply = await loop.run_in_executor(pool, self._respond, _environ(scope, body))
        status, headers, content = reply
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": content})

    def _respond(self, environ: Message) -> Reply:
        started: list[Any] = []
        response: Any = self.handler(environ, lambda *start: started.extend(start))  # type: ignore[arg-type]
        try:
            content = b"".join(response)
        finally:
            response.close()
        status, headers = started
        encoded = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]
        return int(status[:3]), encoded, content


async def _read_body(scope: Message, receive: Receive) -> bytes:
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0
    if any(name == b"content-length" and int(value) > limit for name, value in scope["headers"]):
        raise BodyTooLarge
    body = bytearray()
    while True:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionError
        body += message.get("body", b"")
        if len(body) > limit:
            raise BodyTooLarge
        if not message.get("more_body"):
            return bytes(body)


def _refusal(status: int, code: str, message: str) -> Reply:
    content = json.dumps({"code": code, "message": message}).encode()
    return status, [(b"content-type", b"application/json")], content


def _environ(scope: Message, body: bytes) -> Message:
    host, port = scope["server"]
    environ = {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": BytesIO(body),
        "wsgi.errors": sys.stderr,
    }
    for key, value in _header_variables(scope):
        joiner = "; " if key == "HTTP_COOKIE" else ","
        environ[key] = environ[key] + joiner + value if key in environ else value
    return environ | {"CONTENT_LENGTH": str(len(body))}


def _header_variables(scope: Message) -> Iterator[tuple[str, str]]:
    for name, value in scope["headers"]:
        # WSGI spells X-A and X_A alike, so one could pose as the other.
        if b"_" not in name:
            key = name.decode("latin-1").upper().replace("-", "_")
            yield key if key == "CONTENT_TYPE" else f"HTTP_{key}", value.decode("latin-1")
