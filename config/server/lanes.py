"""Which threads take which request, so that slow work can only delay its own kind."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from functools import lru_cache, partial
from threading import Event
from time import monotonic
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from django.conf import settings
from django.db import connection
from django.urls import Resolver404, resolve

from accounts import routes
from accounts.routes import Lane, RawRequest, Route
from games.live import asking

T = TypeVar("T")
Gone = Callable[[], Awaitable[Any]]

_PAGE_THREADS, _LONGEST_PATH = 4, 200
# A job waits for moves, but not once it is this late: a page gives up on it after 3 seconds.
GIVE_WAY_SECONDS, MOST_DELAY_SECONDS = 0.1, 2.5


class Threads:
    def __init__(self, name: str, threads: int, *, most: int = 10_000, after: Event | None = None):
        """Starts a lane's pool. `most` limits its requests: waiting, running or being sent.

        All threads share one interpreter, so a job that runs beside a move halves its speed. Each
        job first waits a little for `after`, which is set while another lane is idle.
        """
        self.pool = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self.threads, self.most, self._after = threads, most, after
        self.requests = self._jobs = 0
        self._lines = WeakValueDictionary[str, asyncio.Lock]()
        self.idle = Event()
        self.idle.set()

    async def run(self, job: Callable[[], T], gone: Gone | None, line: str | None = None) -> T:
        """Runs the job on a thread. Raises ConnectionError if `gone` returns before it begins.

        The jobs of one `line` are let in one at a time, so any other waits for only one of them.
        """
        self._jobs += 1
        self.idle.clear()
        in_turn = partial(self._in_turn, job, monotonic() + MOST_DELAY_SECONDS)
        leaving = asyncio.ensure_future(gone()) if gone and self.requests > self.threads else None
        try:
            async with self._lines.setdefault(line, asyncio.Lock()) if line else nullcontext():
                return await self._unless(leaving, in_turn)
        finally:
            if leaving:
                leaving.cancel()
            self._jobs -= 1
            if not self._jobs:
                self.idle.set()

    async def _unless(self, leaving: asyncio.Future[Any] | None, job: Callable[[], T]) -> T:
        if leaving and leaving.done():
            raise ConnectionError
        queued = self.pool.submit(job)
        result = asyncio.wrap_future(queued)
        if leaving:
            await asyncio.wait([result, leaving], return_when=asyncio.FIRST_COMPLETED)
            if queued.cancel():
                raise ConnectionError
        return await result

    def _in_turn(self, job: Callable[[], T], latest: float) -> T:
        if self._after:
            self._after.wait(min(GIVE_WAY_SECONDS, latest - monotonic()))
        return job()


def threads_by_lane() -> dict[Lane, Threads]:
    # SQLite takes one writer at a time, and more threads would only fight over the GIL.
    tables = Threads("table", 1 if connection.vendor == "sqlite" else _PAGE_THREADS)
    return {
        Lane.TABLES: tables,
        Lane.UPDATES: Threads("update", 1, after=tables.idle),
        Lane.PAGES: Threads("page", _PAGE_THREADS, after=tables.idle),
        # Apart from the pages, whose threads may all be waiting for a database that has stalled.
        Lane.FILES: Threads("file", _PAGE_THREADS, after=tables.idle),
        Lane.HEALTH: Threads("health", 1),
        # One hash at a time also bounds the memory that hashing takes.
        Lane.PASSWORDS: Threads("password", 1, most=300),
        Lane.DOWNLOADS: Threads("download", 1, most=32),
    }


def choose(path: str, request: RawRequest) -> Lane:
    if path.startswith(settings.STATIC_URL):
        return Lane.FILES
    route = _route_at(path[:_LONGEST_PATH])
    if route.lane is not Lane.PAGES and route.only_if(request):
        return route.lane
    is_an_update = request.method == "GET" and asking.read(request.query).part
    return Lane.UPDATES if is_an_update else Lane.PAGES


def line_of(path: str, query: str) -> str | None:
    """Names the line that a request waits in: the one in its query, or else a crowded path.

    A room's members are sent to many tables, so those addresses all name the room's line.
    """
    return asking.read(query).line or (path if _route_at(path[:_LONGEST_PATH]).crowded else None)


@lru_cache(maxsize=4096)
def _route_at(path: str) -> Route:
    try:
        return routes.of(resolve(path))
    except Resolver404:
        return Route()
