"""Checking for free disk before work that would otherwise fill it and fail halfway."""

import shutil
from math import ceil
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from config.database.sqlite3 import files

MEGABYTE = 10**6
_TO_OPEN_A_DATABASE = 100_000


def require(size: int, folder: Path | None = None) -> None:
    """Stops unless this folder's disk, or else the data folder's, has this many bytes free."""
    folder = folder or Path(settings.DATA_DIR)
    free = shutil.disk_usage(folder).free
    if free < (needed := size + MEGABYTE):
        raise CommandError(
            f"This needs {ceil(needed / MEGABYTE):,} MB free in {folder}, which has "
            f"{free // MEGABYTE:,} MB. Free some disk and try again. Nothing changed."
        )


def refuse_if_full() -> None:
    """Stops if SQLite's disk is full. SQLite would fail to open, and report only an I/O error."""
    is_full = shutil.disk_usage(settings.DATA_DIR).free < _TO_OPEN_A_DATABASE
    if is_full and connection.vendor == "sqlite":
        require(for_an_upgrade())


def for_an_upgrade() -> int:
    """Estimates the bytes for a backup, and for the copies of tables that a migration makes."""
    return for_a_backup() + size_of_database()


def for_a_backup() -> int:
    """Estimates the bytes that a copy of the database and its zip may take."""
    return 2 * size_of_database()


def size_of_database() -> int:
    if connection.vendor == "sqlite":
        return sum(file.stat().st_size for file in files.existing())
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])
