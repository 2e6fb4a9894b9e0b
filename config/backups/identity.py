"""Tells which site a database belongs to.

A site's id is the microsecond at which its first player joined. That row outlives its account, and
every release's backups have it, from either database. Until anyone has joined, the key decides.
"""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from zipfile import BadZipFile

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connections

from config.backups import archive, drafts
from config.database import copying
from games.models import Player


def of(alias: str) -> datetime | None:
    with suppress(DatabaseError):
        return Player.objects.using(alias).values_list("created_at", flat=True).first()
    return None


def check_replaceable(backup: Path, *, by: str, even_if_later: bool) -> None:
    """Stops unless the zip is this site's, and has no game that the SQLite database `by` lacks."""
    with drafts.folder_in(backup.parent) as folder:
        theirs, later = None, 0
        # A damaged backup may still hold its key, which then decides whose it is.
        with suppress(BadZipFile, DatabaseError):
            archive.unpack(backup, folder)
            with copying.attached(folder / archive.DATABASE) as alias:
                theirs = of(alias)
            later = _games_ahead(folder / archive.DATABASE, by)
        is_ours = theirs == of(by) if theirs else archive.key_in(folder) == settings.SECRET_KEY
    if not is_ours:
        raise CommandError(
            f"{backup} is another site's backup, and was left as it is. To bring that site "
            "here, use restore. To back this one up, choose another name."
        )
    if later and not even_if_later:
        raise CommandError(
            f"{backup} has later games than the database in use ({later} of them), and was left as "
            "it is. Check DATA_DIR, or choose another name. To replace it all the same, add --yes."
        )


def _games_ahead(file: Path, alias: str) -> int:
    """Counts the file's games that `alias` lacks, or has at an older version.

    That is safe because no game is deleted and no version goes down. Clocks can be wrong.
    """
    with connections[alias].cursor() as cursor:
        cursor.execute("ATTACH %s AS theirs", [str(file)])
        try:
            cursor.execute(
                "SELECT count(*) FROM theirs.games_match AS t WHERE NOT EXISTS (SELECT 1 FROM"
                " main.games_match AS m WHERE m.code = t.code AND m.version >= t.version)"
            )
            return int(cursor.fetchall()[0][0])
        finally:
            cursor.execute("DETACH theirs")
