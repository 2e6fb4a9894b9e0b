"""Won and lost positions as one picture, for `parts/_pattern.html`."""

from dataclasses import replace
from typing import NamedTuple

from games.rules import menus, solver
from games.rules.pizza import SKIP, Pizza


class Pattern(NamedTuple):
    # For each count of pizzas left: whether the player to move loses, after each last bite.
    rows: list[tuple[int, list[bool]]]
    lasts: tuple[int, ...]
    # Where they lose whatever was just eaten.
    always_lost: list[int]
    period: int


def pattern_of(game: Pizza) -> Pattern:
    lasts = (SKIP, *game.bites)
    rows = [
        (left, [not solver.solve(replace(game, left=left, last=last)).wins for last in lasts])
        for left in range(1, game.left + 1)
    ]
    return Pattern(
        rows, lasts, [left for left, lost in rows if all(lost)], menus.period(game.bites)
    )
