"""One thread per worker that learns from the database what any worker has changed."""

import logging
import multiprocessing
import sqlite3
from collections.abc import Callable
from contextlib import closing
from threading import Event
from typing import Any

from django.db import connection

from games.live import hub
from games.models import Notice
from games.play.transaction import NOTIFY_CHANNEL, published

logger = logging.getLogger(__name__)
Deliver = Callable[[list[str]], None]

POLL_SECONDS = 0.004
BUSY_POLL_SECONDS = 0.02
IDLE_POLL_SECONDS = 0.05
OTHERS_POLL_SECONDS = 0.25


def follow(deliver: Deliver, stop: Event) -> None:
    watch = _listen if connection.vendor == "postgresql" else _poll
    while not stop.is_set():
        try:
            watch(deliver, stop)
        except Exception:
            logger.exception("Live updates lost the database; trying again")
            stop.wait(1)


def _poll(deliver: Deliver, stop: Event) -> None:
    table = Notice._meta.db_table
    with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=20)) as database:
        (last,) = database.execute(f"SELECT coalesce(max(id), 0) FROM {table}").fetchone()
        # Whatever happened before this point went unannounced.
        deliver([hub.EVERYTHING])
        # SQLite has one writer, so ids rise in commit order and none can be passed over.
        newer = f"SELECT id, topics FROM {table} WHERE id > ? ORDER BY id"
        rows: list[tuple[int, str]] = []
        while not stop.is_set():
            _rest(stop, len(rows))
            if rows := database.execute(newer, [last]).fetchall():
                last = rows[-1][0]
                deliver([topic for _, topics in rows for topic in topics.split()])


def _rest(stop: Event, notices_just_read: int) -> None:
    if not hub.has_listeners():
        stop.wait(IDLE_POLL_SECONDS)
    elif multiprocessing.parent_process() is None:
        # The only worker knows when it writes, and a command's changes can wait a little.
        published.wait(OTHERS_POLL_SECONDS)
        published.clear()
    else:
        # Under load, fewer and larger batches leave more time for the moves themselves.
        stop.wait(BUSY_POLL_SECONDS if notices_just_read > 2 else POLL_SECONDS)


def _listen(deliver: Deliver, stop: Event) -> None:
    django_connection: Any = connection
    options = django_connection.get_connection_params() | {"keepalives_idle": 30}
    with django_connection.Database.connect(**options, autocommit=True) as database:
        database.execute(f"LISTEN {NOTIFY_CHANNEL}")
        deliver([hub.EVERYTHING])
        while not stop.is_set():
            for notice in database.notifies(timeout=0.25):
                deliver(notice.payload.split())
