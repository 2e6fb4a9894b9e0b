"""Checking for free disk before work that would otherwise fill it and fail halfway."""

import shutil
from math import ceil

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from config.database.sqlite3 import files

MEGABYTE = 10**6


def require(size: int) -> None:
    """Stops unless the data folder's disk has this many bytes free."""
    free = shutil.disk_usage(settings.DATA_DIR).free
    if free < (needed := size + MEGABYTE):
        raise CommandError(
            f"This needs {ceil(needed / MEGABYTE):,} MB free in {settings.DATA_DIR}, which has "
            f"{free // MEGABYTE:,} MB. Free some disk and try again. Nothing changed."
        )


def for_a_backup() -> int:
    """The bytes that a copy of the database and its zip may take."""
    return 2 * size_of_database()


def size_of_database() -> int:
    if connection.vendor == "sqlite":
        return sum(file.stat().st_size for file in files.existing())
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])
