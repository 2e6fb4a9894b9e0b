"""Whether a server, of this release or an earlier one, is using the database."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.db import connection

from games.play.transaction import NOTIFY_CHANNEL


def site_is_running() -> bool:
    return _someone_listens() if connection.vendor == "postgresql" else _file_is_open()


def _someone_listens() -> bool:
    """Every server does. A pooler's idle connection, or a server waiting to start, does not."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND query = %s",
            [f"LISTEN {NOTIFY_CHANNEL}"],
        )
        return cursor.fetchone() is not None


def _file_is_open() -> bool:
    """Every open connection to a WAL database holds a shared lock, and a server always has one."""
    connection.close()
    if not Path(connection.settings_dict["NAME"]).exists():
        return False
    with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=2)) as probe:
        try:
            probe.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        except sqlite3.DatabaseError as error:
            return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False
