"""Which threads take which request, so that slow work can only delay its own kind."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import Any, TypeVar

from django.db import connection

from config.server.turns import Turns

T = TypeVar("T")

_MOVE = re.compile(r"(/api/v1)?/matches/\w+/(moves|resign|undo|rematch)/?")
_TABLE = re.compile(r"/matches/\w+/")
_PASSWORD = re.compile(
    r"/api/v1/tokens|/admin/(login|password_change|accounts/user/(add|\d+/password))/"
    r"|/accounts/(signup|login|email|password|delete|reset/.+)/"
)
_DOWNLOAD = re.compile(r"/accounts/\w+\.(csv|json)")


class Lane:
    def __init__(
        self, name: str, threads: int, *, most: int = 10_000, turns: Turns | None = None
    ) -> None:
        """`most` counts the requests that are waiting, running or being sent."""
        self._turns, self._jobs = turns, 0
        self.empty = Event()
        self.empty.set()
        self.pool = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self.threads, self.most = threads, most
        self.requests = 0

    async def run(self, job: Callable[[], T], gone: Callable[[], Awaitable[Any]] | None) -> T:
        """Raises ConnectionError if `gone` returns before the job has begun."""
        self._jobs += 1
        self.empty.clear()
        try:
            return await self._run(self._turns.queued(job) if self._turns else job, gone)
        finally:
            self._jobs -= 1
            if not self._jobs:
                self.empty.set()

    async def _run(self, job: Callable[[], T], gone: Callable[[], Awaitable[Any]] | None) -> T:
        queued = self.pool.submit(job)
        result = asyncio.wrap_future(queued)
        if gone and self.requests > self.threads:
            leaving = asyncio.ensure_future(gone())
            await asyncio.wait([result, leaving], return_when=asyncio.FIRST_COMPLETED)
            leaving.cancel()
            if queued.cancel():
                raise ConnectionError
        return await result


class Lanes:
    def __init__(self, page_threads: int) -> None:
        # SQLite takes one writer at a time, and more threads would only fight over the GIL.
        on_sqlite = connection.vendor == "sqlite"
        self.tables = Lane("table", 1 if on_sqlite else page_threads)
        # On PostgreSQL one job can run while another waits for the database.
        turns = Turns(self.tables.empty, one_by_one=on_sqlite)
        self.updates = Lane("update", 1, turns=turns)
        self.pages = Lane("page", page_threads, turns=turns)
        # Apart from the pages, whose threads may all be waiting for a database that has stalled.
        self.files = Lane("file", page_threads, turns=turns)
        self.health = Lane("health", 1)
        # One hash at a time also bounds the memory that hashing takes.
        self.passwords = Lane("password", 1, most=300)
        self.downloads = Lane("download", 1, most=32)

    def choose(self, method: str, path: str, query: bytes, body: bytes) -> Lane:
        if _DOWNLOAD.fullmatch(path):
            return self.downloads
        if method == "POST":
            if _MOVE.fullmatch(path):
                return self.tables
            if path.startswith("/admin/") and b"action=export_csv" in body:
                return self.downloads
            return self.passwords if _PASSWORD.fullmatch(path) else self.pages
        if query.startswith(b"part="):
            # Only a game under way names its version.
            return self.tables if _TABLE.fullmatch(path) and b"version=" in query else self.updates
        return self.pages
