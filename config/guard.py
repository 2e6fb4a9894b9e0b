"""Checks and backups that keep a command from losing or replacing a site's data in silence."""

import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core import mail
from django.core.management import CommandError
from django.db import DatabaseError, connection

from config import data_dir, keys
from config.backups import automatic, contents, take
from config.database import running, schema
from games.terminal import progress

Say = Callable[[str], object]

_MIGRATION_LOCK = 0x504F49534F4E
_BACKUPS_LISTED = 5


def check_folder() -> None:
    """Stops if the site's database has moved or gone, so that no other site starts in its place."""
    with schema.plain_failures():
        if connection.vendor == "sqlite" and _moved().exists():
            raise CommandError(
                f"This folder's site is in the {_moved().read_text().strip()}. Set DATABASE_URL, "
                "or restore a backup to move it back. To use whatever the SQLite file holds, "
                f"delete {_moved()}."
            )
        _refuse_if_database_is_gone()


def take_up_database() -> None:
    """Marks the database as this server's, once any restore that is under way has finished."""
    if connection.vendor == "sqlite":
        with data_dir.lock():
            running.announce()
    # That restore may have brought another key.
    keys.settle()


def name_of_database() -> str:
    named = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"SQLite file {named['NAME']}"
    server = ":".join(str(part) for part in (named["HOST"] or "localhost", named["PORT"]) if part)
    return f"PostgreSQL database {named['NAME']} on {server}"


def note_move() -> None:
    """Notes in the data folder that its site is in PostgreSQL, in case DATABASE_URL is unset."""
    with suppress(DatabaseError, OSError):
        if connection.vendor == "postgresql" and schema.has_tables():
            _moved().write_text(f"{name_of_database()}\n")


def forget_move() -> None:
    _moved().unlink(missing_ok=True)


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Makes commands on one folder, and servers that share a PostgreSQL database, take turns."""
    # An open connection would look like a running site to the one whose turn it is.
    connection.close()
    with data_dir.lock():
        if connection.vendor == "postgresql":
            # This lock is released when the connection closes.
            connection.cursor().execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        try:
            yield
            note_move()
        finally:
            connection.close()


@contextmanager
def changing(occasion: str, say: Say) -> Iterator[None]:
    """Lets a command replace a site's data: in its turn, with the site stopped and backed up."""
    with one_at_a_time():
        refuse_running_site()
        back_up(occasion, say)
        yield


def refuse_running_site() -> None:
    if running.site_is_running():
        raise CommandError("The site is running. Stop it, then try again. Nothing changed.")


def back_up(occasion: str, say: Say) -> Path | None:
    with schema.plain_failures():
        kept = take.keep(occasion)
    if kept:
        progress.clear()
        what = "The data so far is"
        if kept.is_dir():
            what = "No backup could be made. The database's files are"
        until = f"until {settings.DAILY_BACKUPS} more daily backups have been taken"
        say(f"{what} kept in {kept} {until}. Move it to keep it.")
    return kept


def ask(question: str, *, without_terminal: bool) -> bool:
    if not sys.stdin.isatty():
        return without_terminal
    progress.clear()
    with suppress(EOFError, KeyboardInterrupt):
        return input(f"{question} [y/N] ").strip().lower() in ("y", "yes")
    return False


def is_testing() -> bool:
    """Says whether tests are running, by the mail outbox that Django's test runners set up."""
    return hasattr(mail, "outbox")


def _refuse_if_database_is_gone() -> None:
    backups = {*automatic.folder().glob("*.zip"), *automatic.existing()}
    on_postgres = connection.vendor == "postgresql"
    had_a_site = backups or (on_postgres and (_moved().exists() or settings.SQLITE_FILE.exists()))
    if had_a_site and _is_empty():
        # The newest may be of a site that the host has since discarded, so the host chooses.
        newest = sorted(backups, key=lambda file: -file.stat().st_mtime)[:_BACKUPS_LISTED]
        listed = "".join(f"\n  {contents.of_backup(backup)}" for backup in newest)
        raise CommandError(
            f"The database is empty or gone, but {settings.DATA_DIR} has had a site."
            f"{listed and ' Its newest backups are:'}{listed}\n"
            "To start afresh, use another DATA_DIR. To bring the site back, run: "
            "poison-crown restore BACKUP"
        )


def _is_empty() -> bool:
    # A database that cannot be read is for the command itself to report.
    with suppress(DatabaseError), closing(connection):
        return not schema.has_tables()
    return False


def _moved() -> Path:
    return Path(settings.DATA_DIR, "moved-to-postgresql")
