"""The folder that holds the database, the generated secret key and the automatic backups."""

import errno
import os
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path

KEY, DATABASE = "secret_key", "poison-crown.sqlite3"
# These are kept private. The folder itself is not, since the host may keep other things in it.
_OWN_FILES = (f"{DATABASE}*", KEY, "setup.lock", "backups")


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
    """Makes the site's files, and all that this process creates, private to their owner."""
    os.umask(0o077)
    own = [file for pattern in _OWN_FILES for file in path().glob(pattern)]
    for file in [*own, *path().glob("backups/*.zip")]:
        with suppress(OSError):
            file.chmod(file.stat().st_mode & 0o700)


def lock() -> FileLock:
    """Returns the lock by which commands and servers that start on one folder take turns."""
    return FileLock(path() / "setup.lock")


def stored_key() -> str:
    try:
        return (path() / KEY).read_text().strip()
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except PermissionError as error:
        raise ImproperlyConfigured(f"Only the site's user may read {error.filename}.") from None


def store_key(key: str) -> None:
    store(path() / KEY, key)


def store(file: Path, text: str) -> None:
    draft = file.with_name(f"{file.name}.new")
    draft.write_text(text)
    put_in_place(draft, file)


def put_in_place(draft: Path, target: Path) -> None:
    """Replaces the target, so that after a power cut it is the old file or the new one, whole."""
    # A network share may refuse to set modes, and Windows or a share to sync a folder.
    with suppress(OSError):
        draft.chmod(0o600)
    _sync(draft, os.O_RDWR)
    draft.replace(target)
    with suppress(OSError):
        _sync(target.parent, os.O_RDONLY)


def _sync(file: Path, mode: int) -> None:
    descriptor = os.open(file, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
