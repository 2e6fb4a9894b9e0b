"""The backup of each day, which a running site takes by itself."""

import logging
from contextlib import suppress
from datetime import timedelta
from threading import Event

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone
from filelock import FileLock, Timeout

from config.backups import automatic, disk, take
from config.database import schema
from games.play import housekeeping

logger = logging.getLogger(__name__)

FIRST_SECONDS, _CHECK_SECONDS, _RETRY_SECONDS = 60, 600, 3600
# A backup leaves this much free, since a full disk would stop every move.
_SPARE_BYTES = 50 * disk.MEGABYTE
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
    # The last backup may be dated far ahead by a wrong clock, and must not hold up the next.
    if (last := automatic.last_daily()) and abs(timezone.now() - last) < _DAY:
        return
    # An empty site's backups must not push out those of the site that was here before.
    with suppress(DatabaseError):
        if not schema.has_data():
            return
    disk.require(disk.for_a_backup() + _SPARE_BYTES)
    take.write(target := automatic.new_path("daily").with_suffix(".zip"))
    automatic.count_daily(target)
    if long_ago := automatic.long_ago():
        housekeeping.remove_expired(by=long_ago)
