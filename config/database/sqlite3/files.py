"""Lists and copies SQLite's files, and empties its write-ahead log (WAL)."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import sleep

from django.core.management import CommandError
from django.db import DatabaseError, OperationalError, connection

from config.database import schema
from games.terminal import progress

_PATIENCE_MS, _TRIES = 50, 20


def existing(ends: tuple[str, ...] = ("-wal", "-shm", "")) -> list[Path]:
    named = (Path(f"{connection.settings_dict['NAME']}{end}") for end in ends)
    return [file for file in named if file.exists()]


def shrink_log(*, patience_ms: int = _PATIENCE_MS) -> None:
    """Moves all that is in the WAL into the main file, and empties it.

    SQLite alone reuses the WAL's space but keeps it, with old copies of what has been deleted.
    """
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return
    with suppress(DatabaseError), connection.cursor() as cursor:
        (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        # Moves wait while this waits for readers, so each try gives up soon.
        cursor.execute(f"PRAGMA busy_timeout={patience_ms}")
        try:
            for _ in range(_TRIES):
                busy, *_pages = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
                if not busy:
                    return
                sleep(_PATIENCE_MS / 1000)
        finally:
            cursor.execute(f"PRAGMA busy_timeout={usual}")


@contextmanager
def readable(*, scratch: Path) -> Iterator[None]:
    """Reads from a copy in `scratch` if SQLite cannot open the database, as on a read-only disk.

    Never use it in a server: closing a file that was copied drops the process's locks on it.
    """
    if connection.vendor != "sqlite" or _opens():
        yield
        return
    connection.close()
    original = connection.settings_dict["NAME"]
    progress.stage("Copying the database's files")
    with held_still(Path(original)) as files:
        for file in files:
            shutil.copyfile(file, scratch / file.name)
    connection.settings_dict["NAME"] = scratch / Path(original).name
    try:
        yield
    finally:
        connection.close()
        connection.settings_dict["NAME"] = original


def _opens() -> bool:
    try:
        schema.has_tables()
    except DatabaseError as error:
        # Damage is for the backup's check to report.
        return not isinstance(error, OperationalError)
    return True


@contextmanager
def held_still(database: Path) -> Iterator[list[Path]]:
    """Gives the files that hold a database's rows, and stops if they change while they are read."""
    before = _stamps(database)
    yield list(before)
    if _stamps(database) != before:
        raise CommandError("The database changed while it was copied. Stop its site and try again.")


def _stamps(database: Path) -> dict[Path, tuple[int, int]]:
    # After a crash the last moves are in the WAL alone.
    files = filter(Path.exists, [Path(f"{database}-wal"), database])
    return {file: (file.stat().st_size, file.stat().st_mtime_ns) for file in files}
