"""A SQLite site's backup of each day, made while it serves."""

import errno
import logging
import shutil
from datetime import timedelta
from pathlib import Path
from threading import Thread
from time import sleep

from django.db import connection
from django.utils import timezone

from config.backups import automatic, take
from config.database import sqlite_files

logger = logging.getLogger(__name__)

KEPT = 14
_FIRST_SECONDS, _CHECK_SECONDS, _RETRY_SECONDS = 60, 600, 3600
_SPARE_BYTES = 50 * 2**20
_DAY = timedelta(days=1)
# Exact, so that a copy which the host has renamed is the host's.
_OWN_FILES = f"daily-{'[0-9]' * 8}-{'[0-9]' * 6}.zip"
_SCRATCH = ".daily-draft-"


def start() -> None:
    if connection.vendor == "sqlite":
        Thread(target=_run, name="backup", daemon=True).start()


def _run() -> None:
    sleep(_FIRST_SECONDS)
    while True:
        try:
            _back_up_if_due()
        except Exception:
            logger.exception("The daily backup failed; trying again in an hour")
            sleep(_RETRY_SECONDS)
        else:
            sleep(_CHECK_SECONDS)


def _back_up_if_due() -> None:
    now, folder = timezone.now(), automatic.folder()
    # abs: a file dated by a clock that was far ahead must not hold backups up until then.
    if any(abs(now - made) < _DAY for made in automatic.times()):
        return
    folder.mkdir(exist_ok=True)
    # A server that is stopped in the middle of a backup leaves its draft.
    for draft in folder.glob(f"{_SCRATCH}*"):
        shutil.rmtree(draft, ignore_errors=True)
    # The copy and its zip. A full disk would stop every move.
    needed = 2 * sum(file.stat().st_size for file in sqlite_files.files())
    if shutil.disk_usage(folder).free < needed + _SPARE_BYTES:
        raise OSError(errno.ENOSPC, "Too little free disk for a backup", str(folder))
    target = folder / f"daily-{now:%Y%m%d-%H%M%S}.zip"
    try:
        take.write(target, scratch_prefix=_SCRATCH)
    finally:
        connection.close()
    _prune(newest=target)


def _prune(*, newest: Path) -> None:
    others = sorted(set(newest.parent.glob(_OWN_FILES)) - {newest}, reverse=True)
    for file in others[KEPT - 1 :]:
        file.unlink()
