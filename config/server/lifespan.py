"""Starts and stops each worker's background threads. A slow job delays only its own thread."""

import asyncio
import logging
import multiprocessing
import os
import signal
from collections.abc import Awaitable, Callable
from functools import partial
from threading import Event, Thread
from time import monotonic
from typing import Any

from django.conf import settings
from django.db import connections

from accounts import outbox
from config import guard
from config.backups import daily
from config.database.sqlite3 import files
from games import hooks
from games.live import feed, hub
from games.models.live import HERE
from games.models.site_settings import site
from games.play import challenges, clocks, housekeeping, presence, reminders

logger = logging.getLogger(__name__)

Job = Callable[[], object]

TICK_SECONDS, OFTEN_SECONDS, TIDY_SECONDS = 0.25, 4.0, 60


async def lifespan(
    scope: dict[str, Any],
    receive: Callable[[], Awaitable[Any]],
    send: Callable[[dict[str, str]], Awaitable[None]],
    finish_requests: Job,
) -> None:
    await receive()
    loop, stop = asyncio.get_running_loop(), Event()

    def deliver(notices: list[str]) -> None:
        if not stop.is_set():
            loop.call_soon_threadsafe(hub.deliver, notices)

    await asyncio.to_thread(guard.take_up_database)
    # No move is judged until the time that the server was down has been given back.
    first: list[Job] = [partial(clocks.tick, starting=True), site, connections.close_all]
    await asyncio.to_thread(_run, first, stop)
    _start("feed", feed.follow, deliver, stop)
    _start("backup", daily.run, stop)
    writers = start_jobs(stop)
    if settings.EMAIL_ENABLED:
        _start("mail", _repeat, 1, [outbox.send_due], stop)
    await send({"type": "lifespan.startup.complete"})
    await receive()
    stop.set()
    # A clean stop leaves everything in the one file. A backup may still be reading it.
    empty_log = partial(files.shrink_log, patience_ms=1000)
    steps: list[Job] = [finish_requests, *(thread.join for thread in writers), empty_log]
    for step in steps:
        await asyncio.to_thread(step)
    await send({"type": "lifespan.shutdown.complete"})


def start_jobs(stop: Event) -> list[Thread]:
    # After a restart the pages need a moment to find the server again.
    settled = monotonic() + HERE.total_seconds()
    often: list[Job] = [
        *hooks.frequent_jobs,
        lambda: presence.store(hub.players_listening()),
        lambda: presence.close_abandoned() if monotonic() > settled else None,
    ]
    tidying: list[Job] = [
        challenges.expire,
        housekeeping.prune,
        reminders.queue_due,
        *hooks.periodic_jobs,
        files.shrink_log,
    ]
    return [
        # `site` reads the site's settings again for the sockets, which make no query for them.
        _start("clock", _repeat, TICK_SECONDS, [_stop_if_orphaned, clocks.tick, site], stop),
        _start("presence", _repeat, OFTEN_SECONDS, often, stop),
        _start("tidying", _repeat, TIDY_SECONDS, tidying, stop),
    ]


def _start(name: str, target: Callable[..., None], *arguments: Any) -> Thread:
    thread = Thread(target=target, args=arguments, name=name, daemon=True)
    thread.start()
    return thread


def _repeat(seconds: float, jobs: list[Job], stop: Event) -> None:
    while not stop.wait(seconds):
        _run(jobs, stop)
    connections.close_all()


def _run(jobs: list[Job], stop: Event) -> None:
    for job in jobs:
        try:
            job()
        except Exception:
            logger.exception("A background job failed; trying again")
            connections.close_all()
            stop.wait(1)


def _stop_if_orphaned() -> None:
    """Stops a worker whose supervisor was killed, or it would keep the port from the next start."""
    supervisor = multiprocessing.parent_process()
    if supervisor and not supervisor.is_alive():
        os.kill(os.getpid(), signal.SIGTERM)
