"""The folder that holds the database and the generated secret key."""

import os
import secrets
import tempfile
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path


def path() -> Path:
    chosen = os.environ.get("DATA_DIR")
    return Path(chosen).expanduser().resolve() if chosen else user_data_path("poison-crown", False)


def key_file() -> Path:
    return path() / "secret_key"


def prepare() -> None:
    try:
        path().mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=path(), delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        if _stored_key():
            Path(draft.name).unlink()
        else:
            Path(draft.name).replace(key_file())
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {path()}: {error.strerror}. Set DATA_DIR to another."
        ) from error


def secret_key() -> str:
    """The terminal games run without a data folder, and sign nothing with this key."""
    return _stored_key() or secrets.token_urlsafe(50)


def _stored_key() -> str:
    try:
        return key_file().read_text().strip()
    except (FileNotFoundError, NotADirectoryError, PermissionError):
        return ""
