"""Each day's menu and piles, from its date alone. Changing this changes past days too.

>>> from datetime import date
>>> streak([date(2027, 1, 2), date(2027, 1, 1), date(2026, 12, 30)], today=date(2027, 1, 3))
2
"""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from functools import cache, lru_cache
from hashlib import sha256
from itertools import islice
from typing import NamedTuple, TypeVar

from games.rules import menus, solver
from games.rules.pizza import LARGEST_PILE, Pizza, deal

T = TypeVar("T")

FIRST_DAY = date(2026, 1, 1)
# Each course's smallest pile, and the chance that random play must stay below.
COURSES = ((11, 1), (22, 1), (36, 1 / 20))
_PILES_TO_DRAW_FROM = 4


class Day(NamedTuple):
    date: date
    bites: tuple[int, ...]
    piles: tuple[int, ...]

    def course(self, number: int) -> Pizza:
        return deal(self.piles[number - 1], menu=self.bites)


@lru_cache(maxsize=64)
def day(when: date) -> Day:
    menu = _menu(when)
    piles = []
    for smallest, most_luck in COURSES:
        games = (deal(pile, menu=menu) for pile in range(smallest, LARGEST_PILE + 1))
        fitting = (game.left for game in games if _is_a_task(game) and luck(game) < most_luck)
        piles.append(_shuffled(list(islice(fitting, _PILES_TO_DRAW_FROM)), when)[0])
    return Day(when, menu, tuple(piles))


def luck(game: Pizza) -> float:
    """The chance that random bites win, if the perfect computer's choices all go their way."""
    return _luck(game.left, game.last, game.bites)


def streak(days_won: Iterable[date], *, today: date, excused: Iterable[date] = ()) -> int:
    """Counts the days won in a row. A missing win today or on an `excused` day is no break."""
    won, passed_over = set(days_won), {today, *excused}
    day, count = today, 0
    while day in won or day in passed_over:
        day, count = day - timedelta(days=1), count + (day in won)
    return count


def _is_a_task(game: Pizza) -> bool:
    """Whether the starter can win, but not with just any bite."""
    return 0 < len(solver.winning_bites(game)) < len(game.legal)


def _menu(when: date) -> tuple[int, ...]:
    """Picks a day's menu. Menus cycle in shuffled twos, so each rests for at least 33 days."""
    # 1 to 5 is also a house rule, whose table and hints must stay open.
    cycle = _shuffled([menu for menu in menus.chefs() if menu[-1] != len(menu)], "cycle")
    turn, which = divmod(when.toordinal(), 2)
    first = turn * 2 % len(cycle)
    return _shuffled(cycle[first : first + 2], turn)[which]


def _shuffled(items: Sequence[T], seed: object) -> list[T]:
    """Shuffles by a hash, since `random` may give another order in another version of Python."""
    return sorted(items, key=lambda item: sha256(f"{seed} {item}".encode()).digest())


@cache
def _luck(left: int, last: int, menu: tuple[int, ...]) -> float:
    game = Pizza(left, menu[-1], last, menu=menu)
    if game.over:
        return 1
    replied = (game.play(bite) for bite in solver.winning_bites(game))
    best = (max(luck(after.play(reply)) for reply in solver.best_bites(after)) for after in replied)
    return sum(best) / len(game.legal)
