"""Looking for a player by name: any part of it, or the whole of it in quotes."""

from django.db.models import Q

from accounts.names import name_key

# Phones type curly ones.
_QUOTES = "\"'“”‘’«»"


def names_like(term: str) -> Q:
    key, whole = _read(term)
    if whole:
        return Q(name_key=key)
    return Q(name_key__contains=key, is_guest=False) | Q(nickname__icontains=key, is_guest=True)


def fits(term: str, name: str) -> bool:
    key, whole = _read(term)
    return key == name_key(name) if whole else key in name_key(name)


def _read(term: str) -> tuple[str, bool]:
    key = name_key(term)
    whole = len(key) > 2 and key[0] in _QUOTES and key[-1] in _QUOTES
    return key[1:-1].strip() if whole else key, whole
