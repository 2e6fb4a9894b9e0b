"""Looking for a player by name: any part of it, or the whole of it in quotes.

The databases fold only ASCII, and a guest's name is not stored as it is shown. So all names but
those of accounts are compared here.
"""

from collections.abc import Iterable
from functools import cache, partial

from django.db.models import Q
from django.db.models.expressions import RawSQL

from accounts.models import User
from accounts.names import name_key, shown_name

# The marks that may surround a whole name. Phones type curly quotes.
_QUOTES = "\"'“”‘’«»"


def names_like(term: str) -> Q:
    """Matches users by name, for staff. A guest matches by nickname or by either shown name."""
    key, whole = _read(term)
    is_wanted = cache(partial(fits, term))
    guests = User.objects.filter(is_guest=True).values_list("pk", "username", "nickname")
    found = (
        pk
        for pk, name, nickname in guests.iterator()
        if is_wanted(nickname) or any(is_wanted(shown_name(name, True, n)) for n in (nickname, ""))
    )
    accounts = Q(name_key=key) if whole else Q(name_key__contains=key)
    return Q(accounts, is_guest=False) | Q(pk__in=among(found))


def fits(term: str, name: str) -> bool:
    key, whole = _read(term)
    return key == name_key(name) if whole else key in name_key(name)


def among(ids: Iterable[int]) -> RawSQL:
    """Writes ids out as SQL for `__in`, since SQLite takes only so many parameters."""
    return RawSQL(", ".join(f"{pk:d}" for pk in [0, *ids]), [])


def _read(term: str) -> tuple[str, bool]:
    key = name_key(term)
    whole = len(key) > 2 and key[0] in _QUOTES and key[-1] in _QUOTES
    return key[1:-1].strip() if whole else key, whole
