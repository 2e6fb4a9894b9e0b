"""What a database or a backup holds, in a few words for a host who must choose one."""

from datetime import UTC, datetime
from pathlib import Path
from zipfile import BadZipFile

from django.conf import settings
from django.db import DatabaseError

from config.backups import archive, drafts
from config.database import copying
from games.models import Match, Move, Player


def of(alias: str) -> str:
    players = Player.objects.using(alias).exclude(user=None).count()
    last = Move.objects.using(alias).values_list("created_at", flat=True).last()
    played = f", last move {last:%Y-%m-%d %H:%M} UTC" if last else ""
    return f"players {players}, matches {Match.objects.using(alias).count()}{played}"


def of_backup(backup: Path) -> str:
    taken = datetime.fromtimestamp(backup.stat().st_mtime, UTC)
    try:
        with drafts.folder_in(settings.DATA_DIR) as folder:
            archive.unpack(backup, folder)
            with copying.attached(folder / archive.DATABASE) as alias:
                held = of(alias)
    except (BadZipFile, DatabaseError, OSError) as error:
        held = f"it could not be opened here ({error})"
    return f"{backup}, taken {taken:%Y-%m-%d %H:%M} UTC: {held}"
