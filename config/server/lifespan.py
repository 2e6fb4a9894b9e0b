"""Starts and stops each worker's background threads: the feed, the clock, mail and backups."""

import asyncio
import logging
import multiprocessing
import os
import signal
import time
from collections.abc import Awaitable, Callable
from functools import partial
from threading import Event, Thread
from typing import Any

from django.conf import settings
from django.db import connection

from accounts import outbox
from config.backups import daily
from config.database.sqlite3 import files
from games import hooks
from games.live import feed, hub
from games.models.live import HERE
from games.models.site_settings import site
from games.play import challenges, clocks, housekeeping, players, presence, reminders

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.25
TIDY_SECONDS = 60
_PRESENCE_SECONDS = 4


async def lifespan(
    scope: dict[str, Any],
    receive: Callable[[], Awaitable[Any]],
    send: Callable[[dict[str, str]], Awaitable[None]],
    finish_requests: Callable[[], None],
) -> None:
    await receive()
    loop, stop, clocks_set = asyncio.get_running_loop(), Event(), Event()

    def deliver(notices: list[str]) -> None:
        if not stop.is_set():
            loop.call_soon_threadsafe(hub.deliver, notices)

    Thread(target=feed.follow, args=(deliver, stop), name="feed", daemon=True).start()
    Thread(target=daily.run, args=(stop,), name="backup", daemon=True).start()
    clock = Thread(target=_keep_time, args=(clocks_set, stop), name="clock", daemon=True)
    clock.start()
    if settings.EMAIL_ENABLED:
        Thread(target=_send_mail, args=(stop,), name="mail", daemon=True).start()
    # No move is judged until the time that the server was down has been given back.
    clocks_set.wait()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    stop.set()
    # A clean stop leaves everything in the one file. A backup may still be reading it.
    for step in (finish_requests, clock.join, partial(files.shrink_log, patience_ms=1000)):
        await asyncio.to_thread(step)
    await send({"type": "lifespan.shutdown.complete"})


def _keep_time(clocks_set: Event, stop: Event) -> None:
    _survive(partial(clocks.tick, starting=True), stop)
    # Sockets go by the settings that were read last.
    _survive(site, stop)
    clocks_set.set()
    started = tidied = counted = time.monotonic()
    while not stop.wait(TICK_SECONDS):
        _stop_if_orphaned()
        _survive(clocks.tick, stop)
        _survive(site, stop)
        if time.monotonic() - counted > _PRESENCE_SECONDS:
            counted = time.monotonic()
            for job in hooks.frequent_jobs:
                _survive(job, stop)
            _survive(partial(presence.store, hub.players_listening()), stop)
            # After a restart the pages need a moment to find the server again.
            if counted - started > HERE.total_seconds():
                _survive(presence.close_abandoned, stop)
        if time.monotonic() - tidied > TIDY_SECONDS:
            tidied = time.monotonic()
            for job in (
                challenges.expire,
                housekeeping.prune,
                players.close_unreachable_guests,
                reminders.queue_due,
                *hooks.periodic_jobs,
                files.shrink_log,
            ):
                _survive(job, stop)


def _send_mail(stop: Event) -> None:
    while not stop.wait(1):
        _survive(outbox.send_due, stop)


def _survive(job: Callable[[], object], stop: Event) -> None:
    try:
        job()
    except Exception:
        logger.exception("A background job failed; trying again")
        connection.close()
        stop.wait(1)


def _stop_if_orphaned() -> None:
    """A worker that outlived a killed supervisor would hold the port against the next start."""
    supervisor = multiprocessing.parent_process()
    if supervisor and not supervisor.is_alive():
        os.kill(os.getpid(), signal.SIGTERM)
