"""SQLite's files, for the commands that read all of them."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.management import CommandError
from django.db import DatabaseError, OperationalError, connection

from config.database import schema
from games.terminal import progress

_PATIENCE_MS, _TRIES = 50, 20


def files(ends: tuple[str, ...] = ("-wal", "-shm", "")) -> list[Path]:
    named = (Path(f"{connection.settings_dict['NAME']}{end}") for end in ends)
    return [file for file in named if file.exists()]


def shrink_log() -> None:
    """The WAL grows for as long as one read lasts, and SQLite reuses that space but keeps it."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return
    with suppress(DatabaseError), connection.cursor() as cursor:
        (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        # Moves wait for a truncation, so it gives up soon, and the passive step does the copying.
        cursor.execute(f"PRAGMA busy_timeout={_PATIENCE_MS}")
        try:
            for _ in range(_TRIES):
                cursor.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
                busy, *_pages = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
                if not busy:
                    return
        finally:
            cursor.execute(f"PRAGMA busy_timeout={usual}")


@contextmanager
def readable(*, scratch: Path) -> Iterator[None]:
    """To read a stopped site SQLite must write beside it. Where it cannot, it reads a copy.

    Not for a server's process: closing a file that was copied drops the process's locks on it.
    """
    if connection.vendor != "sqlite" or _opens():
        yield
        return
    connection.close()
    original = connection.settings_dict["NAME"]
    with TemporaryDirectory(dir=scratch, prefix=".backup-") as folder:
        _copy_files_to(Path(folder))
        connection.settings_dict["NAME"] = Path(folder, Path(original).name)
        try:
            yield
        finally:
            connection.close()
            connection.settings_dict["NAME"] = original


def _opens() -> bool:
    try:
        schema.has_tables()
    except OperationalError:
        return False
    return True


def _copy_files_to(folder: Path) -> None:
    progress.stage("Copying the database's files")
    before = _stamps()
    for file in before:
        shutil.copyfile(file, folder / file.name)
    if _stamps() != before:
        raise CommandError("The database changed while it was copied. Stop the site and try again.")


def _stamps() -> dict[Path, tuple[int, int]]:
    # After a crash the last moves are in the WAL alone.
    return {file: (file.stat().st_size, file.stat().st_mtime_ns) for file in files(("-wal", ""))}
