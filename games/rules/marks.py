"""The whole solution of a menu, as at most one mark on each pizza.

Pizzas are numbered from the poison, which is 1. A skull is lost for whoever must move there. A
number is lost for them only if that bite was just eaten.

>>> solved((1, 2, 6), 8)
('skull', 'skull', '', '2', 'skull', '', '', '6')
>>> good_bites((1, 2, 6), solved((1, 2, 6), 8), 7)
(2, 6)
"""

from functools import cache

SKULL, NO_MARK = "skull", ""
# The poison's mark comes first.
Marks = tuple[str, ...]
# Whoever eats 1 from pizza 2 has their rival skipped, so the rule below does not hold for it.
GIVEN: Marks = (SKULL, SKULL)


def on(marks: Marks, place: int) -> str:
    return marks[place - 1] if place <= len(marks) else NO_MARK


def landing_bites(bites: tuple[int, ...], place: int) -> tuple[int, ...]:
    """Returns the bites from this pizza that leave a pizza whose mark can be read."""
    return tuple(bite for bite in bites if bite < place) if place > len(GIVEN) else ()


def good_bites(bites: tuple[int, ...], marks: Marks, place: int) -> tuple[int, ...]:
    """Returns the bites from this pizza that land on a skull, or on their own number."""
    landing = landing_bites(bites, place)
    return tuple(bite for bite in landing if on(marks, place - bite) in (SKULL, str(bite)))


@cache
def solved(bites: tuple[int, ...], size: int) -> Marks:
    """Marks a pile of this size from the poison up."""
    marks = GIVEN
    for place in range(len(GIVEN) + 1, size + 1):
        good = good_bites(bites, marks, place)
        marks += (NO_MARK if len(good) > 1 else str(good[0]) if good else SKULL,)
    return marks[:size]


def skulls(marks: Marks) -> list[int]:
    """Lists the pizzas with a skull, apart from the poison."""
    return [place for place, mark in enumerate(marks, 1) if mark == SKULL and place > 1]


def only_skulls(marks: Marks) -> Marks:
    return tuple(mark if mark == SKULL else NO_MARK for mark in marks)
