"""The folder that holds the database and the generated secret key."""

import errno
import os
import secrets
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

from config.folder_lock import setting_up


def path() -> Path:
    chosen = os.environ.get("DATA_DIR")
    return Path(chosen).expanduser().resolve() if chosen else user_data_path("poison-crown", False)


def key_file() -> Path:
    return path() / "secret_key"


def prepare() -> None:
    """Writes nothing once the key exists, so that a full disk can still be backed up."""
    try:
        path().mkdir(mode=0o700, parents=True, exist_ok=True)
        if not os.access(path(), os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        if not _stored_key():
            with setting_up(path()):
                _make_key()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {path()}: {error.strerror}. Set DATA_DIR to another."
        ) from error


def secret_key() -> str:
    """The terminal games run without a data folder, and sign nothing with this key."""
    return _stored_key() or secrets.token_urlsafe(50)


def _stored_key() -> str:
    with suppress(OSError):
        return key_file().read_text().strip()
    return ""


def _make_key() -> None:
    """Another first start may have made it meanwhile, and be signing with it."""
    # Not `_stored_key`: a key that cannot be read must be reported, and never replaced.
    if not (key_file().exists() and key_file().read_text().strip()):
        key_file().touch(mode=0o600)
        key_file().write_text(secrets.token_urlsafe(50))
