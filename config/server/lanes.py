"""Which threads take which request, so that slow work can only delay its own kind."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from threading import Event
from typing import Any, TypeVar

from django.conf import settings
from django.db import connection
from django.urls import Resolver404, resolve

from accounts import routes
from accounts.routes import Asked, Lane, Route
from config.server.turns import Turns

T = TypeVar("T")

_PAGE_THREADS, _LONGEST_PATH = 4, 200


class Threads:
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


def threads_by_lane() -> dict[Lane, Threads]:
    # SQLite takes one writer at a time, and more threads would only fight over the GIL.
    on_sqlite = connection.vendor == "sqlite"
    tables = Threads("table", 1 if on_sqlite else _PAGE_THREADS)
    # On PostgreSQL one job can run while another waits for the database.
    turns = Turns(tables.empty, one_by_one=on_sqlite)
    return {
        Lane.TABLES: tables,
        Lane.UPDATES: Threads("update", 1, turns=turns),
        Lane.PAGES: Threads("page", _PAGE_THREADS, turns=turns),
        # Apart from the pages, whose threads may all be waiting for a database that has stalled.
        Lane.FILES: Threads("file", _PAGE_THREADS, turns=turns),
        Lane.HEALTH: Threads("health", 1),
        # One hash at a time also bounds the memory that hashing takes.
        Lane.PASSWORDS: Threads("password", 1, most=300),
        Lane.DOWNLOADS: Threads("download", 1, most=32),
    }


def choose(path: str, asked: Asked) -> Lane:
    if path.startswith(settings.STATIC_URL):
        return Lane.FILES
    route = _route_at(path[:_LONGEST_PATH])
    if route.lane is not Lane.PAGES and route.only_if(asked):
        return route.lane
    return (
        Lane.UPDATES if asked.method == "GET" and asked.query.startswith(b"part=") else Lane.PAGES
    )


@lru_cache(maxsize=4096)
def _route_at(path: str) -> Route:
    try:
        return routes.of(resolve(path))
    except Resolver404:
        return Route()
