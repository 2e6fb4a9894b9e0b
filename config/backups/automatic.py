"""The folder of automatic backups, and the one rule by which they expire."""

import re
import shutil
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from config.backups import drafts

# Exact, so that a copy which the host has renamed is the host's.
_OWN_NAME = re.compile(r"(daily|before-[a-z]+)-\d{8}-\d{6}(-\d{6})?(\.zip)?")


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def new_path(kind: str) -> Path:
    folder().mkdir(exist_ok=True)
    start_counting()
    return folder() / f"{kind}-{timezone.now():%Y%m%d-%H%M%S-%f}"


def existing() -> list[Path]:
    return sorted(file for file in folder().glob("*") if _OWN_NAME.fullmatch(file.name))


def expiry(backup: Path) -> datetime:
    return max(_changed(backup), _changed(start_counting())) + timedelta(days=settings.BACKUP_DAYS)


def prune(*, good: Path) -> None:
    """`good` has just passed its check, so the last good backup is never among those that go."""
    for backup in existing():
        if backup != good and expiry(backup) <= timezone.now():
            shutil.rmtree(backup) if backup.is_dir() else backup.unlink()
    # With the names that earlier releases gave their drafts.
    drafts.sweep(folder(), ".backup-", ".daily-draft-")
    drafts.sweep(settings.DATA_DIR, ".restore-")


def times() -> list[datetime]:
    found = []
    for file in folder().glob("*.zip"):
        # It may have been pruned since it was listed.
        with suppress(OSError):
            found.append(_changed(file))
    return found


def start_counting() -> Path:
    """Backups from before there was a rule get their full time from this file's."""
    mark = Path(settings.DATA_DIR, "backups-expire-since")
    if not mark.exists():
        mark.touch()
    return mark


def _changed(file: Path) -> datetime:
    return datetime.fromtimestamp(file.stat().st_mtime, UTC)
