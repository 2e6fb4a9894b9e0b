"""The backup of each day, which a running site takes by itself."""

import errno
import logging
import shutil
from contextlib import suppress
from datetime import timedelta
from threading import Event

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone
from filelock import FileLock, Timeout

from config.backups import automatic, take
from config.database import schema
from config.database.sqlite3 import files

logger = logging.getLogger(__name__)

FIRST_SECONDS, _CHECK_SECONDS, _RETRY_SECONDS = 60, 600, 3600
_SPARE_BYTES = 50 * 2**20
_DAY = timedelta(days=1)


def run(stop: Event) -> None:
    pause = FIRST_SECONDS
    while not stop.wait(pause):
        try:
            # Every worker runs this, and one takes the backup.
            with suppress(Timeout), FileLock(settings.DATA_DIR / "daily.lock", blocking=False):
                back_up_if_due()
            pause = _CHECK_SECONDS
        except Exception:
            logger.exception("The daily backup failed; trying again in an hour")
            pause = _RETRY_SECONDS
        connection.close()


def back_up_if_due() -> None:
    # abs: a file dated by a clock that was far ahead must not hold backups up until then.
    if any(abs(timezone.now() - made) < _DAY for made in automatic.times()):
        return
    # An empty site's backups must not push out those of the site that was here before.
    with suppress(DatabaseError):
        if not schema.has_data():
            return
    target = automatic.new_path("daily").with_suffix(".zip")
    # The copy and its zip. A full disk would stop every move.
    if shutil.disk_usage(target.parent).free < 2 * _size_of_database() + _SPARE_BYTES:
        raise OSError(errno.ENOSPC, "Too little free disk for a backup", str(target.parent))
    take.write(target)
    automatic.prune(good=target)


def _size_of_database() -> int:
    if connection.vendor == "sqlite":
        return sum(file.stat().st_size for file in files.existing())
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])
