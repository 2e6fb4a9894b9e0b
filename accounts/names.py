"""What a name may be, and when two names are the same."""

import re
import unicodedata
from itertools import pairwise
from zlib import crc32

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

LONGEST_NAME = 30
_PUNCTUATION = "_.-@+"
# Letters and marks that draw nothing, and so would let one name pass for another.
_INVISIBLE = ("FILLER", "VARIATION SELECTOR", "GRAPHEME JOINER", "VOWEL INHERENT")
_SHAPING = re.compile("[\u200c\u200d\ufe0e\ufe0f\u20e3\U000e0020-\U000e007f]")
_FLAG_TAGS = re.compile("[\U0001f3f4\U000e0020-\U000e007e][\U000e0020-\U000e007f]")


def name_key(name: str) -> str:
    # No name is as long, and normalising a heap of accents takes quadratic time.
    folded = unicodedata.normalize("NFKC", bare_text(name)[: 10 * LONGEST_NAME]).casefold()
    return unicodedata.normalize("NFKC", folded)


def shown_name(username: str, is_guest: bool, nickname: str, is_active: bool = True) -> str:
    """Nicknames are not unique, so a guest is always marked as one."""
    if not is_active:
        # The name may be why. The admin still shows it.
        return _("Deactivated player")
    if not is_guest:
        return username
    if nickname:
        return _("%(nickname)s (guest)") % {"nickname": nickname}
    # Or two who walked in from the home page could not tell whose turn it is.
    return f"{_('Guest')} {100 + crc32(username.encode()) % 900}"


def visible_text(text: str) -> str:
    """Without what draws nothing, such as the zero-width space that pasting brings along."""
    kept = (c for before, c in pairwise(f" {text}") if not _is_blank(c) or _joins(before, c))
    return " ".join("".join(kept).split())


def bare_text(text: str) -> str:
    """Also without what only shapes its neighbours, so that it cannot make one name two."""
    return visible_text(_SHAPING.sub("", text))


def _is_blank(character: str) -> bool:
    return unicodedata.category(character) == "Cf" or "FILLER" in unicodedata.name(character, "")


def _joins(before: str, character: str) -> bool:
    """Persian, the Indian scripts and emoji need joiners, and a region's flag its tags."""
    if character in "\u200c\u200d":
        return before >= "\u0590" and not _is_blank(before) and not before.isspace()
    return bool(_FLAG_TAGS.fullmatch(before + character))


def is_email_address(name: str) -> bool:
    before, _at, domain = name.rpartition("@")
    return bool(before) and "." in domain.strip(".") and " " not in domain


def validate_name(name: str) -> None:
    if not all(_allowed(c) or _joins(before, c) for before, c in pairwise(f" {name}")):
        raise ValidationError(_("A name can have letters, digits and _ . - @ +, but no spaces."))
    if not any(character.isalnum() for character in name):
        raise ValidationError(_("A name needs at least one letter or digit."))


def _allowed(character: str) -> bool:
    if any(word in unicodedata.name(character, "") for word in _INVISIBLE):
        return False
    # Marks count: Hindi and Thai write their vowels with them.
    return character in _PUNCTUATION or unicodedata.category(character)[0] in "LMN"
