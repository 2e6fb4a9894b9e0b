"""What a name looks like, and the tests that a new one must pass. Existing names are left alone."""

import re
import unicodedata
from functools import cache
from itertools import groupby
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.names import bare_text

# What the site itself calls someone, in any of its languages. The games add theirs at start-up.
RESERVED: list[Any] = []

_ALPHABETS_ALIKE = {"LATIN", "CYRILLIC", "GREEK", "ARMENIAN", "CHEROKEE", "COPTIC", "LISU"}
# Combining accents, without the strokes and slashes that would cross a letter out.
_ACCENT = re.compile("[\u0300-\u0333\u0339-\u036f]")
_MOST_ACCENTS, _MOST_MARKS = 2, 5


def shape(name: str) -> str:
    """Reduces a name to a key that its look-alikes share. Changing this needs a migration."""
    return _drawn(_drawn(name).casefold()).replace("i", "l")


def alike(one: str, other: str) -> bool:
    """Says whether two names look the same: AIice is like Alice, but Ian is not like Lan.

    Foreign look-alikes are made Latin. The names are then compared as drawn, and ignoring case.
    """
    return _drawn(one) == _drawn(other) or _latin(one.casefold()) == _latin(other.casefold())


def _drawn(name: str) -> str:
    return _latin(name).translate(str.maketrans("I10", "llO"))


def _latin(name: str) -> str:
    plain = "".join(map(_as_ascii, unicodedata.normalize("NFKC", name)))
    # A dot on an i or a j is not seen.
    return re.sub("(?<=[ijl])\u0307", "", plain)


def is_reserved(name: str) -> bool:
    return not _readings(name).isdisjoint(_reserved())


def check_new(name: str) -> None:
    name = bare_text(name)
    if is_reserved(name):
        raise ValidationError(_("The site uses that name itself. Choose another."))
    if _abuses_marks(name):
        raise ValidationError(_("A letter in that name has marks that do not belong on it."))
    if impostor := _impostor_in(name):
        text = _("The letter %(letter)s in that name is from another alphabet than it seems.")
        raise ValidationError(text % {"letter": impostor})


@cache
def _as_ascii(character: str) -> str:
    # Unicode's tables take a moment to load, and the terminal games never need them.
    from confusable_homoglyphs.confusables import confusables_data

    if character.isascii():
        return character
    twins = (twin["c"] for twin in confusables_data.get(character, []))
    return next((twin for twin in twins if twin.isascii() and twin.isalnum()), character)


def _readings(name: str) -> set[str]:
    bare = re.sub(r"[\W_]", "", name)
    return {shape(bare), shape(bare.casefold())}


@cache
def _reserved() -> frozenset[str]:
    found: set[str] = set()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            found.update(*(_readings(str(name)) for name in RESERVED))
    return frozenset(found)


def _script(character: str) -> str:
    return unicodedata.name(character, "").partition(" ")[0]


def _impostor_in(name: str) -> str | None:
    """Finds a foreign letter in a Latin word whose foreign letters all pass for Latin ones."""
    for word in re.findall(r"[^\W\d_]+", unicodedata.normalize("NFKC", name)):
        scripts = list(map(_script, word))
        foreign = [c for c in word if _script(c) in _ALPHABETS_ALIKE - {"LATIN"}]
        if "LATIN" in scripts and foreign and all(_as_ascii(c).isascii() for c in foreign):
            return str(foreign[0])
    return None


def _abuses_marks(name: str) -> bool:
    base = ""
    for are_marks, group in groupby(name, lambda c: unicodedata.category(c)[0] == "M"):
        run = list(group)
        if not are_marks:
            base = run[-1]
        elif not base.isalpha() or len(set(run)) < len(run) or not _belong_on(base, run):
            return True
    return False


def _belong_on(base: str, marks: list[str]) -> bool:
    accents = [mark for mark in marks if _ACCENT.match(mark)]
    own = [mark for mark in marks if _script(mark) == _script(base)]
    return len(accents) <= _MOST_ACCENTS and len(accents) + len(own) == len(marks) <= _MOST_MARKS
