"""Ties a server to the very file that it started on.

SQLite goes on writing to a file that was deleted or replaced, and all of that is lost at the stop.
"""

import os
import sqlite3
from pathlib import Path

_files: dict[Path, os.stat_result] = {}


def pin(database: Path) -> None:
    _files[database] = database.stat()


def check(database: Path) -> None:
    if (pinned := _files.get(database)) and not _is_still(database, pinned):
        raise sqlite3.OperationalError(
            f"{database} was deleted or replaced while the site ran. Stop the site, and restore a "
            "backup if the file is gone."
        )


def _is_still(database: Path, pinned: os.stat_result) -> bool:
    try:
        return os.path.samestat(database.stat(), pinned)
    except FileNotFoundError:
        return False
