"""The one check that `backup`, `audit` and `restore` make, and the note of its last failure."""

import shlex
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, OperationalError, connections

from config.database import schema


class BackupError(CommandError):
    """The database failed the check. Django prints this class's name before the message."""


def check(alias: str = "default") -> None:
    """Raises `DatabaseError` if a SQLite database is damaged or holds no site.

    PostgreSQL has no such check of itself, so a backup checks the SQLite copy that it makes.
    """
    if connections[alias].vendor != "sqlite":
        return
    with connections[alias].cursor() as cursor:
        (finding,) = cursor.execute("PRAGMA integrity_check(1)").fetchone()
    if finding != "ok":
        raise DatabaseError(finding.splitlines()[-1])
    if not schema.has_tables(alias):
        raise DatabaseError("it holds no site")


@contextmanager
def noting_damage() -> Iterator[None]:
    """Wraps a check of the site's own data, and notes a failure for the admin's first page."""
    try:
        yield
    except OperationalError:
        # A full disk or a lost connection says nothing about the data.
        raise
    except DatabaseError as error:
        with suppress(OSError):
            _note().touch()
        advice = "Stop the site and restore the newest backup."
        if mend := how_to_mend():
            advice = (
                f"Stop the site and run `{mend}`, which rebuilds its indexes on a copy and loses "
                "no game. If that fails, restore the newest backup. Either way the damaged files "
                "are kept."
            )
        raise BackupError(f"The database is damaged ({error}). {advice}") from error
    forget_damage()


def mend(alias: str) -> bool:
    """Rebuilds the indexes of a copy that fails the check, and says whether it had to."""
    with suppress(DatabaseError):
        check(alias)
        return False
    connections[alias].cursor().execute("REINDEX")
    check(alias)
    return True


def how_to_mend() -> str:
    """Returns the command that mends SQLite's indexes. On PostgreSQL it would restore old data."""
    is_sqlite = connections["default"].vendor == "sqlite"
    return f"poison-crown restore {shlex.quote(str(settings.SQLITE_FILE))}" if is_sqlite else ""


def forget_damage() -> None:
    with suppress(OSError):
        _note().unlink()


def last_failure() -> datetime | None:
    with suppress(OSError):
        return datetime.fromtimestamp(_note().stat().st_mtime, UTC)
    return None


def _note() -> Path:
    return Path(settings.DATA_DIR, "failed-check")
