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
    # Overlong text is cut, since normalising a heap of accents takes quadratic time.
    folded = unicodedata.normalize("NFKC", bare_text(name)[: 10 * LONGEST_NAME]).casefold()
    return unicodedata.normalize("NFKC", folded)


def shown_name(username: str, is_guest: bool, nickname: str, is_active: bool = True) -> str:
    """Returns the name that others see. A guest is marked as one, as nicknames are not unique."""
    if not is_active:
        # The name may be why they were deactivated, so only the admin still shows it.
        return _("Deactivated player")
    if not is_guest:
        return username
    if nickname:
        return _("%(nickname)s (guest)") % {"nickname": nickname}
    # The number lets two guests without nicknames tell whose turn it is.
    return f"{_('Guest')} {100 + crc32(username.encode()) % 900}"


def visible_text(text: str) -> str:
    """Removes what draws nothing, such as a pasted zero-width space, and tidies the spaces."""
    kept = (c for before, c in pairwise(f" {text}") if not _is_blank(c) or _joins(before, c))
    return " ".join("".join(kept).split())


def bare_text(text: str) -> str:
    """Removes invisible characters, even joiners, so that they cannot make one name into two."""
    return visible_text(_SHAPING.sub("", text))


def _is_blank(character: str) -> bool:
    return unicodedata.category(character) == "Cf" or "FILLER" in unicodedata.name(character, "")


def _joins(before: str, character: str) -> bool:
    """Says whether this is a joiner or flag tag that Persian, Indian scripts or emoji need."""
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
