"""The folder of automatic backups, and the one rule by which they expire.

The rule counts daily backups and never days, so a holiday or a wrong clock deletes nothing.
"""

import json
import re
import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from config import data_dir
from config.backups import drafts

# Only these exact names expire, so a copy that the host has renamed is kept.
_OWN_NAME = re.compile(r"(daily|before-[a-z]+)-\d{8}-\d{6}(-\d{6})?(\.zip)?")


class _Tally(NamedTuple):
    # What the clock said at each of the last daily backups, in the order in which they were taken.
    times: list[str]
    # By a backup's name: how many daily backups have been taken after it.
    outlived: dict[str, int]


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def new_path(kind: str) -> Path:
    folder().mkdir(exist_ok=True)
    return folder() / f"{kind}-{timezone.now():%Y%m%d-%H%M%S-%f}"


def existing() -> list[Path]:
    return sorted(file for file in folder().glob("*") if _OWN_NAME.fullmatch(file.name))


def last_daily() -> datetime | None:
    return next(map(datetime.fromisoformat, reversed(_read().times)), None)


def long_ago() -> datetime | None:
    """Returns a time that is surely past: the earliest at which a recent daily backup was taken.

    It looks back `DAILY_BACKUPS` backups before the latest, and is None until there are so many.
    """
    times = [datetime.fromisoformat(each) for each in _read().times]
    return min(times) if len(times) > settings.DAILY_BACKUPS else None


def count_daily(new: Path) -> None:
    """Counts a daily backup that has passed its check, and deletes those that it makes expire."""
    times, outlived = _read()
    outlived = {old.name: outlived.get(old.name, 0) + 1 for old in existing() if old != new}
    times = [*times[-settings.DAILY_BACKUPS :], timezone.now().isoformat()]
    data_dir.store(_tally_file(), json.dumps(_Tally(times, outlived)._asdict(), indent=1))
    for name in (name for name, count in outlived.items() if count >= settings.DAILY_BACKUPS):
        expired = folder() / name
        shutil.rmtree(expired) if expired.is_dir() else expired.unlink()
    # These prefixes are those that earlier releases gave their drafts.
    drafts.sweep(folder(), ".backup-", ".daily-draft-")
    drafts.sweep(settings.DATA_DIR, ".restore-")


def _read() -> _Tally:
    # Without the file the count starts again, which only keeps everything for longer.
    with suppress(FileNotFoundError, ValueError, TypeError):
        return _Tally(**json.loads(_tally_file().read_text()))
    return _Tally([], {})


def _tally_file() -> Path:
    return Path(settings.DATA_DIR, "daily-backups.json")
