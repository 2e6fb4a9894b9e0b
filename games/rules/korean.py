"""Amounts as Koreans write them, in tens of thousands: 3만, 3만 5천, 1.5만, 삼만 오천."""

import re
from fractions import Fraction

_DIGITS = str.maketrans("일이삼사오육칠팔구", "123456789")
_UNITS = {"억": 10**8, "만": 10**4, "천": 1000, "백": 100, "십": 10}
# 1.500만 could be either 15,000 or 15,000,000, so only a comma groups and a dot has two places.
_COUNT = re.compile(r"[0-9]+(\.[0-9]{1,2})?|[1-9][0-9]{0,2}(,[0-9]{3})+")
_TWO_READINGS = re.compile(
    # Spelt digits beside other digits.
    "[일이삼사오육칠팔구][0-9.,일이삼사오육칠팔구]|[0-9.,][일이삼사오육칠팔구]"
    # In speech the last unit is left out: 3만 5 is 35,000, and 1억 5천 is 150,000,000.
    "|[만천백] ?[1-9일이삼사오육칠팔구]$|억[^만]+$"
)


def read_korean(text: str) -> int | None:
    """Reads an amount, or returns None unless the text has a Korean unit and only one reading."""
    if not _UNITS.keys() & set(text) or _TWO_READINGS.search(text):
        return None
    try:
        amount = _value(text.translate(_DIGITS), list(_UNITS))
    except ValueError:
        return None
    return int(amount) if amount.denominator == 1 else None


def _value(text: str, units: list[str]) -> Fraction:
    """Reads part of an amount. `units` are those that may still come, largest first."""
    text = text.strip()
    unit = next((unit for unit in units if unit in text), None)
    if unit is None:
        if not _COUNT.fullmatch(text):
            raise ValueError(text)
        return Fraction(text.replace(",", ""))
    before, _, after = text.partition(unit)
    smaller = units[units.index(unit) + 1 :]
    # 만 and 억 are counted in 천, 백 and 십; those three only in digits.
    counted_in = ["천", "백", "십"] if unit in "억만" else []
    count = _value(before, counted_in) if before.strip() else Fraction(1)
    rest = _value(after, smaller) if after.strip() else Fraction(0)
    if rest >= _UNITS[unit] or (rest and count.denominator != 1):
        raise ValueError(text)
    return count * _UNITS[unit] + rest
