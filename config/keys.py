"""Whether a secret key is the site's own. With any other, every guest would be locked out."""

from contextlib import closing, suppress

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core.management import CommandError
from django.core.signing import BadSignature, TimestampSigner
from django.db import DatabaseError, connection
from django.utils.crypto import salted_hmac

from accounts.models import KeyFingerprint
from config import data_dir
from config.database import schema

HOW_TO_CHANGE = (
    "To change the key on purpose, which logs everyone out and loses every guest, run: "
    "poison-crown changekey"
)


def fits(key: str, alias: str = "default") -> bool:
    """Says whether this is the site's key, by the stored fingerprint or else by any logins."""
    if schema.has_rows(KeyFingerprint, alias):
        return KeyFingerprint.objects.using(alias).filter(digest=_digest(key)).exists()
    if not schema.has_rows(Session, alias):
        return True
    logins = Session.objects.using(alias).values_list("session_data", flat=True)
    return any(_has_signed(key, login) for login in logins.iterator())


def first_fitting(*keys: str, alias: str = "default") -> str | None:
    return next((key for key in keys if key and fits(key, alias)), None)


def check() -> None:
    # A database that cannot be read is for the command itself to report.
    with suppress(DatabaseError):
        _require_fit()


def settle() -> None:
    """Stops unless the key in use is the site's own. A new site's key is stored here."""
    with schema.plain_failures(), closing(connection):
        if not settings.SECRET_KEY_IS_GIVEN:
            settings.SECRET_KEY = data_dir.stored_key() or _store_first_key()
        check()


def remember() -> None:
    """Stores the fingerprint of the key in use, unless the site has one already."""
    KeyFingerprint.objects.get_or_create(pk=1, defaults={"digest": _digest(settings.SECRET_KEY)})
    # Another server may have been first.
    check()


def change_to(key: str) -> None:
    KeyFingerprint.objects.update_or_create(pk=1, defaults={"digest": _digest(key)})


def _store_first_key() -> str:
    with data_dir.lock():
        # Another first start may have made it meanwhile, and be signing with it.
        if not data_dir.stored_key():
            _require_fit()
            data_dir.store_key(settings.SECRET_KEY)
        return data_dir.stored_key()


def _require_fit() -> None:
    if not fits(settings.SECRET_KEY):
        raise CommandError(f"{_what_is_wrong()} Nothing changed. {HOW_TO_CHANGE}")


def _what_is_wrong() -> str:
    file, stored = data_dir.path() / data_dir.KEY, data_dir.stored_key()
    if settings.SECRET_KEY_IS_GIVEN and stored and fits(stored):
        return f"SECRET_KEY is not this site's key, which is in {file}. Unset SECRET_KEY."
    if settings.SECRET_KEY_IS_GIVEN:
        return "SECRET_KEY is not this site's key. Set it to the one that the site runs with."
    cause = f"{file} is not this site's key." if stored else f"The site's key {file} is gone."
    return (
        f"{cause} If the site runs with SECRET_KEY, set it here too. If not, unzip "
        f"{data_dir.KEY} from the newest daily backup into that folder."
    )


def _digest(key: str) -> str:
    return salted_hmac("key fingerprint", "", secret=key, algorithm="sha256").hexdigest()


def _has_signed(key: str, login: str) -> bool:
    with suppress(BadSignature):
        return bool(TimestampSigner(key=key, salt=SessionStore().key_salt).unsign(login))
    return False
