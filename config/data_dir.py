"""The folder that holds the database, the generated secret key and the automatic backups."""

import errno
import os
import sys
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

KEY = "secret_key"
# Not the folder itself, which the host may share with other things.
_OWN_FILES = ("poison-crown.sqlite3*", KEY, "setup.lock", "backups")


def path() -> Path:
    chosen = os.environ.get("DATA_DIR")
    return Path(chosen).expanduser().resolve() if chosen else user_data_path("poison-crown", False)


def prepare() -> None:
    try:
        path().mkdir(mode=0o700, parents=True, exist_ok=True)
        if not os.access(path(), os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {path()}: {error.strerror}. Set DATA_DIR to another."
        ) from error


def keep_private() -> None:
    """What is stored, and all that this process will store, is for its owner alone."""
    os.umask(0o077)
    own = [file for pattern in _OWN_FILES for file in path().glob(pattern)]
    for file in [*own, *path().glob("backups/*.zip")]:
        with suppress(OSError):
            file.chmod(file.stat().st_mode & 0o700)


def stored_key() -> str:
    with suppress(FileNotFoundError, NotADirectoryError):
        try:
            return (path() / KEY).read_text().strip()
        except PermissionError as error:
            raise ImproperlyConfigured(f"Only the site's user may read {error.filename}.") from None
    return ""


def store_key(key: str) -> None:
    draft = path() / f"{KEY}.new"
    draft.write_text(key)
    put_in_place(draft, path() / KEY)


def put_in_place(draft: Path, target: Path) -> None:
    """After a power cut the target is the old file or the new one, whole."""
    draft.chmod(0o600)
    _sync(draft, os.O_RDWR)
    draft.replace(target)
    if sys.platform != "win32":
        _sync(target.parent, os.O_RDONLY)


def _sync(file: Path, mode: int) -> None:
    descriptor = os.open(file, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
