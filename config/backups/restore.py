"""Bringing a backup back."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zipfile import BadZipFile

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection

from config import data_dir, keys
from config.backups import archive, contents, disk, drafts, identity, integrity
from config.database import copying, schema
from config.database.sqlite3 import files
from games.models import Player, SiteSettings
from games.play import weeks
from games.terminal import progress


@contextmanager
def unpacked(source: Path, say: Callable[[str], object]) -> Iterator[Path]:
    """Gives a folder with the backup's files, checked, mended and upgraded."""
    with drafts.folder_in(settings.DATA_DIR) as folder:
        try:
            # An upgrade may rebuild all of it, and what it replaces is backed up.
            disk.require(2 * archive.unpacked_size(source) + disk.for_a_backup())
            archive.unpack(source, folder)
            with copying.attached(folder / archive.DATABASE) as alias:
                _make_ready(alias, say)
        except (BadZipFile, DatabaseError) as error:
            said = f"{source} is not a whole backup ({error}). Nothing changed."
            raise CommandError(said) from error
        yield folder


def consequences(folder: Path) -> list[str]:
    """Describes what restoring would undo. The list is empty on a site that nobody has joined."""
    with copying.attached(folder / archive.DATABASE) as backup:
        coming = f"In the backup: {contents.of(backup)}."
        try:
            return [coming, *_what_goes(backup)] if schema.has_data() else []
        except DatabaseError:
            return [coming, "To be replaced: a database that cannot be read."]


def install(folder: Path) -> str:
    """Puts the unpacked backup in place. Returns any advice about its key."""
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
    advice = _keep_fitting_key(folder)
    integrity.forget_damage()
    weeks.recount()
    return advice


def _keep_fitting_key(folder: Path) -> str:
    given = settings.SECRET_KEY if settings.SECRET_KEY_IS_GIVEN else ""
    key = keys.first_fitting(given, archive.key_in(folder), data_dir.stored_key())
    if key and key != given:
        data_dir.store_key(key)
    if key and given not in ("", key):
        return (
            f"SECRET_KEY does not fit the restored data. The key that does is in "
            f"{data_dir.path() / data_dir.KEY}, so unset SECRET_KEY before you start the site."
        )
    if keys.fits(key or settings.SECRET_KEY):
        return ""
    return (
        "Neither the backup's key nor this folder's fits the restored data. Start the site with "
        f"the SECRET_KEY that it had, or unzip {data_dir.KEY} from another of its backups into "
        f"{data_dir.path()}. {keys.HOW_TO_CHANGE}"
    )


def _make_ready(alias: str, say: Callable[[str], object]) -> None:
    progress.stage("Checking the backup")
    if integrity.mend(alias):
        progress.clear()
        say("It failed its check, and passes with its indexes rebuilt. Run audit afterwards.")
    if not schema.is_current(alias):
        progress.stage("Upgrading the backup")
        schema.migrate(alias)


def _what_goes(backup: str) -> Iterator[str]:
    yield f"To be replaced: {contents.of('default')}."
    if identity.of(backup) != identity.of("default"):
        yield "The backup is of another site."
    elif revived := len(_players("default", deleted=True) & _players(backup, deleted=False)):
        yield f"Deleted accounts and guests that come back: {revived}."
    yield "Passwords, rooms and site settings all go back to what the backup has."
    if _members_only("default") and not _members_only(backup):
        yield "Members only is on now, and will be off."


def _players(alias: str, *, deleted: bool) -> set[int]:
    players = Player.objects.using(alias).filter(user__isnull=deleted)
    return set(players.values_list("pk", flat=True))


def _members_only(alias: str) -> bool:
    # The first release had no such table.
    with suppress(DatabaseError):
        return SiteSettings.objects.using(alias).filter(members_only=True).exists()
    return False
