"""The chef's menus: those whose pattern of won and lost positions is worth working out.

>>> period((1, 2, 6)), period((1, 2, 3, 5)), len(chefs())
(7, 11, 35)
"""

from functools import cache
from random import Random

from games.rules.pizza import MENUS, SKIP, Pizza
from games.rules.solver import solve

Menu = tuple[int, ...]
SHORTEST_PERIOD = 7


@cache
def chefs() -> list[Menu]:
    return [menu for menu in MENUS if period(menu) >= SHORTEST_PERIOD]


def draw(rng: Random) -> Menu:
    return rng.choice(chefs())


def period(menu: Menu) -> int:
    """Counts the pizzas after which the menu's pattern of won and lost positions repeats."""
    # Each row follows from the few before it, so once such a run recurs, all that follows does.
    rows: list[tuple[bool, ...]] = []
    first_seen: dict[tuple[tuple[bool, ...], ...], int] = {}
    while True:
        left = len(rows) + menu[-1] + 1
        rows.append(
            tuple(solve(Pizza(left, menu[-1], last, menu=menu)).wins for last in (SKIP, *menu))
        )
        earlier = first_seen.setdefault(tuple(rows[-menu[-1] :]), left)
        if earlier != left:
            return left - earlier


def as_text(menu: Menu) -> str:
    """Writes a menu as digits, such as `126`, for a match to store or an address to carry."""
    return "".join(map(str, menu))


def from_text(text: str) -> Menu:
    """Reads `126`, `1,2,6` or `1 2 6`. Any other character gives a menu that `deal` refuses."""
    return tuple(int(c) if c in "123456789" else 0 for c in text[:20] if c not in ", ")
