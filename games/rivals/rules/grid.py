"""The grid of pizza positions: a row for each count left, and a cell for each last bite.

>>> crosses(Pizza(5)), crosses(Pizza(6)), crosses(Pizza(8))
((3,), (1, 2, 3), ())
"""

from dataclasses import replace

from games.rules.pizza import SKIP, Pizza
from games.rules.solver import solve


def cell(game: Pizza, left: int, last: int = SKIP) -> Pizza:
    """Returns the position with this many pizzas left and this last bite, on the same menu."""
    return replace(game, left=left, last=last)


def crosses(game: Pizza) -> tuple[int, ...]:
    """The last bites after which this many pizzas are lost for the player to move."""
    return tuple(last for last in game.bites if not solve(replace(game, last=last)).wins)


def always_lost(game: Pizza, up_to: int) -> list[int]:
    return [left for left in range(1, up_to + 1) if crosses(cell(game, left)) == game.bites]
