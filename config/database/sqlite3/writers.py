"""The queue in which every writer of one SQLite file waits, in any thread or process.

SQLite itself makes a waiting writer sleep and retry, for up to a tenth of a second at a time.
"""

import os
import sqlite3
from functools import cache
from threading import Lock
from time import monotonic, sleep

from filelock import lock_descriptor, unlock_descriptor

PATIENCE_SECONDS = 20
_POLL_SECONDS = 0.0002

# Threads take this first, since the file's lock cannot tell one thread from another.
this_process = Lock()


def wait_for_turn(database: str) -> None:
    give_up, file = monotonic() + PATIENCE_SECONDS, _lock_file(database)
    if not this_process.acquire(timeout=PATIENCE_SECONDS):
        raise sqlite3.OperationalError("database is locked")
    try:
        while not lock_descriptor(file, blocking=False):
            if monotonic() > give_up:
                raise sqlite3.OperationalError("database is locked")
            sleep(_POLL_SECONDS)
    except BaseException:
        this_process.release()
        raise


def end_turn(database: str) -> None:
    unlock_descriptor(_lock_file(database))
    this_process.release()


@cache
def _lock_file(database: str) -> int:
    try:
        return os.open(f"{database}-writers", os.O_RDWR | os.O_CREAT, 0o600)
    except OSError as error:
        raise sqlite3.OperationalError(str(error)) from error
