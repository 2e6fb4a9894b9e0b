"""A backup's zip: the database, and then the secret key."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO
from zipfile import ZIP64_LIMIT, ZIP_DEFLATED, BadZipFile, ZipFile

from games.terminal import progress

DATABASE, KEY = "database.sqlite3", "secret_key"
_CHUNK = 1 << 20


def pack(target: Path, database: Path, key: str) -> None:
    size = database.stat().st_size
    with ZipFile(target, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        large = size > ZIP64_LIMIT // 2
        with database.open("rb") as whole, archive.open(DATABASE, "w", force_zip64=large) as to:
            _pour("Compressing", whole, to, size)
        archive.writestr(KEY, key)


def unpack(source: Path, folder: Path) -> None:
    """Raises `BadZipFile` for any damage."""
    with _reading(source) as archive:
        for name in (KEY, DATABASE):
            with archive.open(name) as packed, (folder / name).open("wb") as to:
                _pour("Unpacking", packed, to, archive.getinfo(name).file_size)


def is_backup(file: Path) -> bool:
    try:
        with _reading(file) as archive:
            return archive.namelist() == [DATABASE, KEY]
    except BadZipFile:
        return False


@contextmanager
def _reading(file: Path) -> Iterator[ZipFile]:
    """For a damaged header zipfile raises whatever the damage leads it to."""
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
