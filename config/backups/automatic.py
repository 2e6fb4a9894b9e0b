"""The folder of automatic backups, for those who write to it and those who report on it."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def times() -> list[datetime]:
    found = []
    for file in folder().glob("*.zip"):
        # It may have been pruned since it was listed.
        with suppress(OSError):
            found.append(datetime.fromtimestamp(file.stat().st_mtime, UTC))
    return found


def last_backup() -> datetime | None:
    return max(times(), default=None)
