"""What a name may be, and when two names are the same."""

import unicodedata
from zlib import crc32

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

LONGEST_NAME = 30
_PUNCTUATION = "_.-@+"
# Letters and marks that draw nothing, and so would let one name pass for another.
_INVISIBLE = ("FILLER", "VARIATION SELECTOR", "GRAPHEME JOINER", "VOWEL INHERENT")


def name_key(name: str) -> str:
    # No name is as long, and normalising a heap of accents takes quadratic time.
    folded = unicodedata.normalize("NFKC", visible_text(name)[: 10 * LONGEST_NAME]).casefold()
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
    kept = (
        c
        for c in text
        if unicodedata.category(c) != "Cf" and "FILLER" not in unicodedata.name(c, "")
    )
    return " ".join("".join(kept).split())


def is_email_address(name: str) -> bool:
    before, _at, domain = name.rpartition("@")
    return bool(before) and "." in domain.strip(".") and " " not in domain


def validate_name(name: str) -> None:
    if not all(map(_allowed, name)):
        raise ValidationError(_("A name can have letters, digits and _ . - @ +, but no spaces."))
    if not any(character.isalnum() for character in name):
        raise ValidationError(_("A name needs at least one letter or digit."))


def _allowed(character: str) -> bool:
    if any(word in unicodedata.name(character, "") for word in _INVISIBLE):
        return False
    # Marks count: Hindi and Thai write their vowels with them.
    return character in _PUNCTUATION or unicodedata.category(character)[0] in "LMN"
