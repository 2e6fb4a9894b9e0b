"""A backup is a zip of a SQLite database and the secret key, whichever database the site uses."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction
from django.utils import timezone

from config import folder_lock
from config.backups import archive, automatic
from config.backups.archive import DATABASE, KEY
from config.database import schema, sqlite_files
from games.models.snapshot import snapshot
from games.play import _weeks
from games.terminal import progress

_ALIAS = "backup"


def write(target: Path, *, scratch_prefix: str = ".backup-") -> None:
    """The target appears whole or not at all."""
    with TemporaryDirectory(dir=target.parent, prefix=scratch_prefix) as folder:
        copy, draft = Path(folder, DATABASE), Path(folder, "draft")
        _copy_database_to(copy)
        archive.pack(draft, copy, settings.SECRET_KEY)
        draft.replace(target)


def is_backup(file: Path) -> bool:
    return archive.is_backup(file)


def keep(occasion: str) -> Path:
    target = _kept_path(occasion).with_suffix(".zip")
    write(target)
    return target


def upgrade() -> Path | None:
    """Migrates, and returns the backup that it took first, if there was SQLite data to lose."""
    with folder_lock.setting_up(settings.DATA_DIR):
        if schema.is_current():
            return None
        kept = keep("migration") if connection.vendor == "sqlite" and schema.has_tables() else None
        schema.migrate()
        _weeks.recount()
        return kept


def restore(source: Path) -> Path | None:
    """Returns where the replaced data was kept."""
    with TemporaryDirectory(dir=settings.DATA_DIR, prefix=".restore-") as folder:
        _unpack(source, Path(folder))
        _refuse_running_site()
        kept = _keep_current()
        progress.stage("Installing the backup")
        _install(Path(folder, DATABASE))
        Path(folder, KEY).chmod(0o600)
        Path(folder, KEY).replace(settings.SECRET_KEY_FILE)
    _weeks.recount()
    return kept


def _kept_path(occasion: str) -> Path:
    folder = automatic.folder()
    folder.mkdir(exist_ok=True)
    return folder / f"before-{occasion}-{timezone.now():%Y%m%d-%H%M%S-%f}"


def _copy_database_to(copy: Path) -> None:
    progress.stage("Copying the database")
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(copy)])
        sqlite_files.shrink_log()
        return
    if not schema.is_current():
        raise CommandError("The database is from an older release. Back it up with pg_dump.")
    with _attached(copy):
        schema.migrate(_ALIAS)
        with snapshot():
            _copy_rows(source="default", target=_ALIAS)


def _unpack(source: Path, folder: Path) -> None:
    try:
        archive.unpack(source, folder)
        progress.stage("Checking the backup")
        with _attached(folder / DATABASE), connections[_ALIAS].cursor() as cursor:
            cursor.execute("PRAGMA integrity_check")
            if cursor.fetchall() != [("ok",)] or not schema.has_tables(_ALIAS):
                raise DatabaseError("its database is damaged")
            if not schema.is_current(_ALIAS):
                progress.stage("Upgrading the backup")
                schema.migrate(_ALIAS)
    except (BadZipFile, DatabaseError) as error:
        raise CommandError(f"{source} is not a whole backup ({error}). Nothing changed.") from error


def _refuse_running_site() -> None:
    if _others_are_connected():
        raise CommandError("The site is running. Stop it, then restore. Nothing changed.")


def _others_are_connected() -> bool:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
                " AND pid <> pg_backend_pid() AND backend_type = 'client backend'"
            )
            return cursor.fetchone() is not None
    connection.close()
    # Every open connection to a WAL database holds a shared lock, and a server always has one.
    with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=0.5)) as probe:
        try:
            probe.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        except sqlite3.DatabaseError as error:
            return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def _keep_current() -> Path | None:
    try:
        return keep("restore") if schema.has_tables() else None
    except CommandError as error:
        raise CommandError(
            "Another release wrote this database, so it cannot be kept. Restore into an empty one."
        ) from error
    except DatabaseError:
        if connection.vendor != "sqlite":
            raise
    # Too damaged to back up, which may be why it is being replaced: keep the files as they are.
    folder = _kept_path("restore")
    folder.mkdir()
    for file in [*sqlite_files.files(), settings.SECRET_KEY_FILE]:
        shutil.copy2(file, folder)
    return folder


def _install(database: Path) -> None:
    if connection.vendor == "sqlite":
        connection.close()
        for file in sqlite_files.files()[:-1]:
            file.unlink()
        database.replace(connection.settings_dict["NAME"])
        return
    schema.migrate()
    with _attached(database):
        _copy_rows(source=_ALIAS, target="default")


@contextmanager
def _attached(file: Path) -> Iterator[None]:
    described = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": file}}
    connections.settings[_ALIAS] = connections.configure_settings(described)["default"]
    try:
        yield
    finally:
        connections[_ALIAS].close()
        del connections[_ALIAS]
        del connections.settings[_ALIAS]


def _copy_rows(*, source: str, target: str) -> None:
    """Replaces every row. Foreign keys are checked at the commit, so the order is free."""
    models = apps.get_models(include_auto_created=True)
    operations = connections[target].ops
    with transaction.atomic(using=target), connections[target].cursor() as cursor:
        for statement in operations.sql_flush(no_style(), [m._meta.db_table for m in models]):
            cursor.execute(statement)
        for model in models:
            stored = model._base_manager.using(source).order_by("pk")
            rows = progress.counted(
                f"Copying {model._meta.db_table}", stored.iterator(), stored.count
            )
            while batch := list(islice(rows, 2000)):
                model._base_manager.using(target).bulk_create(batch)
        for statement in operations.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
