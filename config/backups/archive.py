"""Packs the database and the secret key into a zip, and reads a backup from a zip or from disk."""

import errno
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import IO, Any, NamedTuple
from zipfile import ZIP64_LIMIT, ZIP_DEFLATED, BadZipFile, ZipFile

from config import data_dir
from config.database.sqlite3.files import held_still
from games.terminal import progress

DATABASE, KEY = "database.sqlite3", data_dir.KEY
_DATABASE_NAMES = (DATABASE, data_dir.DATABASE)
# After a crash the last moves are in the WAL alone.
_LOG = "-wal"
_SQLITE_HEADER = b"SQLite format 3\0"
_CHUNK = 1 << 20


class _Piece(NamedTuple):
    size: int
    open: Callable[[], IO[Any]]


def pack(target: Path, database: Path, key: str) -> None:
    size = database.stat().st_size
    with ZipFile(target, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        large = size > ZIP64_LIMIT // 2
        with database.open("rb") as whole, archive.open(DATABASE, "w", force_zip64=large) as to:
            _pour("Compressing", whole, to, size)
        archive.writestr(KEY, key)


def unpack(source: Path, folder: Path) -> None:
    """Copies the database and any key out of a zip, a folder or a database file.

    Raises `BadZipFile` for any damage to a zip, and where there is no database.
    """
    with _pieces_of(source) as pieces:
        for name, piece in pieces.items():
            with piece.open() as packed, (folder / name).open("wb") as to:
                _pour("Unpacking", packed, to, piece.size)


def unpacked_size(source: Path) -> int:
    with _pieces_of(source) as pieces:
        return sum(piece.size for piece in pieces.values())


def key_in(folder: Path) -> str:
    return (folder / KEY).read_text(errors="replace").strip() if (folder / KEY).exists() else ""


def is_backup(file: Path) -> bool:
    try:
        with _reading(file) as archive:
            return archive.namelist() == [DATABASE, KEY]
    except BadZipFile:
        return False


@contextmanager
def _pieces_of(source: Path) -> Iterator[dict[str, _Piece]]:
    """Gives the files to copy, by the names that they are to have."""
    if source.is_dir():
        # Unzipping may have put the database one folder down.
        files = [*source.iterdir(), *source.glob(f"*/{DATABASE}")]
        source /= _one_database([str(file.relative_to(source)) for file in files])
    elif source.name not in _DATABASE_NAMES and not _is_database(source):
        with _reading(source) as archive:
            yield _in_zip(archive)
        return
    with held_still(source):
        yield _on_disk(source)


def _on_disk(database: Path) -> dict[str, _Piece]:
    log = Path(f"{database}{_LOG}")
    files = {KEY: database.with_name(KEY), DATABASE: database, DATABASE + _LOG: log}
    return {
        name: _Piece(file.stat().st_size, partial(file.open, "rb"))
        for name, file in files.items()
        if file.exists()
    }


def _in_zip(archive: ZipFile) -> dict[str, _Piece]:
    names = archive.namelist()
    database = _one_database(names)
    key = database.removesuffix(PureWindowsPath(database).name) + KEY
    # A zipped data folder has no key if its site runs with SECRET_KEY.
    if key not in names and not database.endswith(data_dir.DATABASE):
        raise BadZipFile(f"it has no {KEY}; to do without, unzip it and name the database")
    members = {KEY: key, DATABASE: database, DATABASE + _LOG: database + _LOG}
    return {
        name: _Piece(archive.getinfo(member).file_size, partial(archive.open, member))
        for name, member in members.items()
        if member in names
    }


def _one_database(names: list[str]) -> str:
    # Some of Windows' tools write backslashes into a zip.
    found = [name for name in names if PureWindowsPath(name).name in _DATABASE_NAMES]
    if len(found) != 1:
        count = len(found) or "no"
        raise BadZipFile(f"it holds {count} databases, so name one backup's zip or folder")
    return found[0]


def _is_database(file: Path) -> bool:
    with file.open("rb") as opened:
        return opened.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER


@contextmanager
def _reading(file: Path) -> Iterator[ZipFile]:
    """Opens a zip, and turns the many errors that a damaged one can raise into `BadZipFile`."""
    try:
        with ZipFile(file) as archive:
            yield archive
    except Exception as error:
        # Damage shows as a seek before the start, or as bzip2's error, which has no number.
        if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
            raise
        raise BadZipFile(str(error) or "it ends too soon") from error


def _pour(name: str, source: IO[bytes], target: IO[bytes], size: int) -> None:
    chunks = iter(partial(source.read, _CHUNK), b"")
    for chunk in progress.counted(name, chunks, lambda: size / _CHUNK):
        target.write(chunk)
