"""What stands between a command and a site's data, so that none is lost or swapped in silence."""

import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core import mail
from django.core.management import CommandError
from django.db import DatabaseError, connection
from filelock import FileLock

from config import data_dir
from config.backups import automatic, take
from config.database import schema
from config.database.running import site_is_running
from games.play import weeks
from games.terminal import progress

Say = Callable[[str], object]

_MIGRATION_LOCK = 0x504F49534F4E


def check_folder() -> None:
    """Stops where going on would start another site in this one's place."""
    with schema.plain_failures():
        if connection.vendor == "sqlite":
            _refuse_if_moved()
        _refuse_if_database_is_gone()
        if not settings.SECRET_KEY_IS_GIVEN:
            _settle_key()


def name_of_database() -> str:
    named = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"SQLite file {named['NAME']}"
    server = ":".join(str(part) for part in (named["HOST"] or "localhost", named["PORT"]) if part)
    return f"PostgreSQL database {named['NAME']} on {server}"


def note_move() -> None:
    """A folder remembers that its site is in PostgreSQL, for a command that is not told so."""
    with suppress(DatabaseError, OSError):
        if connection.vendor == "postgresql" and schema.has_tables():
            _moved().write_text(f"{name_of_database()}\n")


def forget_move() -> None:
    _moved().unlink(missing_ok=True)


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Commands on one folder, and servers that share a PostgreSQL, may all start at once."""
    # An open connection would look like a running site to the one whose turn it is.
    connection.close()
    with folder_lock():
        if connection.vendor == "postgresql":
            # It ends with the connection.
            connection.cursor().execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        try:
            yield
            note_move()
        finally:
            connection.close()


def before_changing(occasion: str, say: Say) -> Path | None:
    refuse_running_site()
    return back_up(occasion, say)


def refuse_running_site() -> None:
    if site_is_running():
        raise CommandError("The site is running. Stop it, then try again. Nothing changed.")


def back_up(occasion: str, say: Say) -> Path | None:
    with schema.plain_failures():
        kept = take.keep(occasion)
    if kept:
        progress.clear()
        what = (
            "No backup could be made. The database's files are"
            if kept.is_dir()
            else "The data so far is"
        )
        say(f"{what} kept in {kept} until {automatic.expiry(kept):%Y-%m-%d}. Move it to keep it.")
    return kept


def ask(question: str, *, without_terminal: bool) -> bool:
    if not sys.stdin.isatty():
        return without_terminal
    progress.clear()
    with suppress(EOFError, KeyboardInterrupt):
        return input(f"{question} [y/N] ").strip().lower() in ("y", "yes")
    return False


def is_testing() -> bool:
    """Django's test runners, whose databases are throwaways, set the outbox up first."""
    return hasattr(mail, "outbox")


def upgrade(say: Say) -> None:
    with schema.plain_failures():
        if schema.has_tables() and schema.is_current():
            return
        with one_at_a_time():
            if not schema.is_current():
                before_changing("migration", say)
                schema.migrate()
                weeks.recount()


def _refuse_if_moved() -> None:
    if _moved().exists():
        raise CommandError(
            f"This folder's site is in the {_moved().read_text().strip()}. Set DATABASE_URL, or "
            "restore a backup to move it back. To use whatever the SQLite file holds, delete "
            f"{_moved()}."
        )


def _refuse_if_database_is_gone() -> None:
    backups = sorted(automatic.folder().glob("*.zip"), key=lambda file: file.stat().st_mtime)
    on_postgres = connection.vendor == "postgresql"
    had_a_site = backups or (on_postgres and (_moved().exists() or settings.SQLITE_FILE.exists()))
    if had_a_site and _is_empty():
        backup = backups[-1] if backups else "BACKUP.zip"
        raise CommandError(
            f"The database is empty or gone, but {settings.DATA_DIR} has had a site. To start "
            f"afresh, use another DATA_DIR. To bring it back, run: poison-crown restore {backup}"
        )


def _is_empty() -> bool:
    # One that cannot be read is for the command itself to report.
    with suppress(DatabaseError), closing(connection):
        return not schema.has_tables()
    return False


def _settle_key() -> None:
    if not data_dir.stored_key():
        with folder_lock():
            # Another first start may have made it meanwhile, and be signing with it.
            if not data_dir.stored_key():
                _refuse_if_key_is_gone()
                data_dir.store_key(settings.SECRET_KEY)
    settings.SECRET_KEY = data_dir.stored_key()


def _refuse_if_key_is_gone() -> None:
    is_gone = schema.has_data()
    connection.close()
    if is_gone:
        raise CommandError(
            f"The site has players, but its key {data_dir.path() / data_dir.KEY} is gone. Set "
            f"SECRET_KEY as before, or unzip {data_dir.KEY} from any backup into that folder. To "
            "start afresh with a new key, which logs everyone out and loses every guest, type 50 "
            "random letters into that file."
        )


def folder_lock() -> FileLock:
    return FileLock(settings.DATA_DIR / "setup.lock")


def _moved() -> Path:
    return Path(settings.DATA_DIR, "moved-to-postgresql")
