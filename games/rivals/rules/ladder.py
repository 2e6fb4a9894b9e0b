"""The seven rivals, from the first rung to the last."""

from fractions import Fraction

from games.rivals.rules.court import AFTER_END, AFTER_KING, FAVOURITE, Court
from games.rivals.rules.kitchen import Kitchen, apprentice, faultless
from games.rules.errors import Missing

Rival = Kitchen | Court

APPRENTICE = Kitchen("apprentice", range(11, 16), apprentice)
COOK = Kitchen("cook", range(16, 31), faultless)
CHEF = Kitchen("chef", range(11, 21), faultless, has_menus=True)
GUARD = Court("guard", 10_000, (FAVOURITE,), Fraction(8, 10))
JESTER = Court("jester", 50_000, (AFTER_KING,), Fraction(8, 10))
MIMIC = Court("mimic", 250_000, (AFTER_END,), Fraction(8, 10))
KING = Court("king", 1_000_000, (FAVOURITE, AFTER_KING, AFTER_END), Fraction(7, 10))

_IN_ORDER: tuple[Rival, ...] = (APPRENTICE, COOK, CHEF, GUARD, JESTER, MIMIC, KING)
RIVALS = {rival.code: rival for rival in _IN_ORDER}


def named(code: str) -> Rival:
    if code not in RIVALS:
        raise Missing("no_such_rival")
    return RIVALS[code]
