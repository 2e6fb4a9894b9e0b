"""Bringing a backup back."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zipfile import BadZipFile

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection

from config import data_dir
from config.backups import archive, drafts, identity, integrity
from config.database import copying, schema
from config.database.sqlite3 import files
from games.models import Match, Move, Player, SiteSettings
from games.play import weeks
from games.terminal import progress


@contextmanager
def unpacked(source: Path) -> Iterator[Path]:
    """A folder with the backup's files, checked and upgraded."""
    with drafts.folder_in(settings.DATA_DIR) as folder:
        try:
            archive.unpack(source, folder)
            progress.stage("Checking the backup")
            with copying.attached(folder / archive.DATABASE) as alias:
                integrity.check(alias)
                if not schema.is_current(alias):
                    progress.stage("Upgrading the backup")
                    schema.migrate(alias)
        except (BadZipFile, DatabaseError) as error:
            said = f"{source} is not a whole backup ({error}). Nothing changed."
            raise CommandError(said) from error
        yield folder


def consequences(folder: Path) -> list[str]:
    """What restoring would undo. Nothing, on a site that nobody has joined."""
    with copying.attached(folder / archive.DATABASE) as backup:
        coming = f"In the backup: {_contents(backup)}."
        try:
            return [coming, *_what_goes(backup)] if schema.has_data() else []
        except DatabaseError:
            return [coming, "To be replaced: a database that cannot be read."]


def install(folder: Path) -> None:
    progress.stage("Installing the backup")
    if connection.vendor == "sqlite":
        connection.close()
        for file in files.existing(("-wal", "-shm")):
            file.unlink()
        data_dir.put_in_place(folder / archive.DATABASE, Path(connection.settings_dict["NAME"]))
    else:
        schema.migrate()
        with copying.attached(folder / archive.DATABASE) as backup:
            copying.copy_rows(apps, source=backup, target="default")
    if not settings.SECRET_KEY_IS_GIVEN:
        data_dir.store_key(key_in(folder))
    integrity.forget_damage()
    weeks.recount()


def key_in(folder: Path) -> str:
    return (folder / archive.KEY).read_text()


def _what_goes(backup: str) -> Iterator[str]:
    yield f"To be replaced: {_contents('default')}."
    if identity.of(backup) != identity.of("default"):
        yield "The backup is of another site."
    elif revived := len(_players("default", deleted=True) & _players(backup, deleted=False)):
        yield f"Deleted accounts and guests that come back: {revived}."
    yield "Passwords, rooms and site settings all go back to what the backup has."
    if _members_only("default") and not _members_only(backup):
        yield "Members only is on now, and will be off."


def _contents(alias: str) -> str:
    players = Player.objects.using(alias).exclude(user=None).count()
    last = Move.objects.using(alias).values_list("created_at", flat=True).last()
    played = f", last move {last:%Y-%m-%d %H:%M} UTC" if last else ""
    return f"players {players}, matches {Match.objects.using(alias).count()}{played}"


def _players(alias: str, *, deleted: bool) -> set[int]:
    return set(
        Player.objects.using(alias).filter(user__isnull=deleted).values_list("pk", flat=True)
    )


def _members_only(alias: str) -> bool:
    # The first release had no such table.
    with suppress(DatabaseError):
        return SiteSettings.objects.using(alias).filter(members_only=True).exists()
    return False
