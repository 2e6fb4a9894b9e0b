import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path


@contextmanager
def setting_up(folder: Path) -> Iterator[None]:
    """One process at a time. SQLite's lock works on every system, and ends with its process."""
    file = folder / "setup.lock"
    try:
        lock = sqlite3.connect(file, timeout=0.2, isolation_level=None)
    except sqlite3.Error as error:
        raise OSError(None, str(error), str(file)) from error
    with closing(lock):
        # Short waits, because Ctrl-C cannot interrupt one.
        while not _take(lock, file):
            pass
        yield


def _take(lock: sqlite3.Connection, file: Path) -> bool:
    try:
        lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            return False
        raise OSError(None, str(error), str(file)) from error
    return True
