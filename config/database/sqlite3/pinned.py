"""Ties a server to the very file that it started on.

SQLite goes on writing to a file that was deleted or replaced, and all of that is lost at the stop.
"""

import os
import sqlite3
from contextlib import suppress
from pathlib import Path

_files: dict[Path, dict[Path, os.stat_result]] = {}
_kept_open: list[sqlite3.Connection] = []


def pin(database: Path) -> None:
    if database.exists():
        # SQLite itself deletes the WAL when its last connection closes.
        _kept_open.append(connection := sqlite3.connect(database, check_same_thread=False))
        connection.execute("SELECT 1 FROM sqlite_master").fetchall()
        both = filter(Path.exists, [database, Path(f"{database}-wal")])
        _files[database] = {file: file.stat() for file in both}


def check(database: Path) -> None:
    for file, pinned in _files.get(database, {}).items():
        with suppress(FileNotFoundError):
            if os.path.samestat(file.stat(), pinned):
                continue
        raise sqlite3.OperationalError(
            f"{file} was deleted while the site ran. Stop the site, and restore a backup if "
            "the database is gone."
        )
