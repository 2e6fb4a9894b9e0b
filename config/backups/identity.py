"""Which site a database is.

Its id is the microsecond at which its first player joined. That row outlives its account, and
every release's backups have it, from either database. Until anyone has joined, the key decides.
"""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from zipfile import BadZipFile

from django.conf import settings
from django.db import DatabaseError

from config.backups import archive, drafts
from config.database import copying
from games.models import Player


def of(alias: str) -> datetime | None:
    with suppress(DatabaseError):
        return Player.objects.using(alias).values_list("created_at", flat=True).first()
    return None


def is_this_sites(backup: Path) -> bool:
    with drafts.folder_in(backup.parent) as folder:
        # One that has rotted may still have its key.
        with suppress(BadZipFile):
            archive.unpack(backup, folder)
            with copying.attached(folder / archive.DATABASE) as alias:
                if theirs := of(alias):
                    return theirs == of("default")
        key = folder / archive.KEY
        return key.exists() and key.read_bytes() == settings.SECRET_KEY.encode()
