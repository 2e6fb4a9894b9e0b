"""Reads what people type, for the site and the terminal alike. It never guesses."""

import re
import unicodedata
from collections.abc import Collection

from games.rules.errors import Invalid
from games.rules.korean import read_korean

LONGEST_ENTRY = 40

# Not NFKC, which would also read 10² as 102 and ½ as 1⁄2.
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | {ord("￦"): ord("₩")}
# A Korean keyboard's won key sends a backslash.
_WON = r"(?:₩|\\|원|won|krw)"
_AMOUNT = re.compile(rf"(?:{_WON} ?)?(?P<number>.*?)(?: ?{_WON})?$")
_WHOLE = re.compile(r"[0-9]+|[1-9][0-9]{0,2}([,. ])[0-9]{3}(?:\1[0-9]{3})*")
_CAUSES = (
    (re.compile(rf"[-−–] ?{_WON}?[0-9][0-9,. 억만천백십]*"), "amount_negative"),
    (re.compile(r"[0-9,. ]*[0-9][,.][0-9]{1,2}"), "amount_decimals"),
    (re.compile(r"[0-9][0-9,. ]*"), "amount_grouping"),
)


def _tidy(text: str) -> str:
    # Pasted text brings zero-width spaces and direction marks along.
    seen = "".join(c for c in text if unicodedata.category(c) != "Cf")
    entry = " ".join(seen.translate(_NARROW).split()).casefold()
    if not entry:
        raise Invalid("entry_empty")
    if len(entry) > LONGEST_ENTRY:
        raise Invalid("entry_too_long", most=LONGEST_ENTRY)
    return entry


def read_amount(text: str) -> int:
    """
    >>> read_amount(" ₩30,000 "), read_amount("30.000원")
    (30000, 30000)
    >>> read_amount("3만 5천원"), read_amount("+500")
    (35000, 500)
    """
    number = _AMOUNT.sub(r"\g<number>", _tidy(text).removeprefix("+").lstrip(), count=1)
    if (korean := read_korean(number)) is not None:
        return korean
    if _WHOLE.fullmatch(number):
        return int(re.sub(r"\D", "", number))
    causes = (code for pattern, code in _CAUSES if pattern.fullmatch(number))
    raise Invalid(next(causes, "amount_unreadable"))


def read_change(text: str) -> int:
    """Reads an amount that may carry a sign."""
    entry = _tidy(text)
    if entry[0] in "-−–":
        if entry[1:].lstrip().startswith("+"):
            raise Invalid("amount_unreadable")
        return -read_amount(entry[1:])
    return read_amount(entry)


def read_count(text: str) -> int:
    entry = _tidy(text)
    if not re.fullmatch(r"\+?[0-9]+", entry):
        raise Invalid("count_unreadable")
    return int(entry)


def read_word(text: str, words: Collection[str]) -> str:
    entry = _tidy(text)
    if entry not in words:
        raise Invalid("unknown_option")
    return entry
