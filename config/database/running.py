"""Whether a server, of this release or an earlier one, is using the database."""

import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import connection

from config.database.sqlite3 import pinned
from games.play.transaction import NOTIFY_CHANNEL

# Windows has no lock on a folder, and needs none, since it deletes no file that is open.
if _LOCKS_FOLDERS := sys.platform != "win32":
    import fcntl


def announce() -> None:
    """Marks the site as running until this process ends, by locking the data folder itself.

    That lock holds even if the folder's files are deleted.
    """
    pinned.pin(Path(connection.settings_dict["NAME"]))
    if _LOCKS_FOLDERS:
        fcntl.flock(os.open(settings.DATA_DIR, os.O_RDONLY), fcntl.LOCK_SH)


def site_is_running() -> bool:
    if connection.vendor == "postgresql":
        return _someone_listens()
    return (_LOCKS_FOLDERS and _folder_is_locked()) or _file_is_open()


def _folder_is_locked() -> bool:
    folder = os.open(settings.DATA_DIR, os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    finally:
        os.close(folder)
    return False


def _someone_listens() -> bool:
    """Looks for a `LISTEN`, which every server makes. A pooler's idle connection does not."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND query = %s",
            [f"LISTEN {NOTIFY_CHANNEL}"],
        )
        return cursor.fetchone() is not None


def _file_is_open() -> bool:
    """Says whether anything has the SQLite file open, even an earlier release's server."""
    connection.close()
    if not Path(connection.settings_dict["NAME"]).exists():
        return False
    with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=2)) as probe:
        try:
            probe.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        except sqlite3.DatabaseError as error:
            return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False
