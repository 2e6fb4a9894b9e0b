"""A menu's solution as a marked pile, for `parts/_pattern.html`."""

from typing import NamedTuple

from games.rules import marks, menus
from games.rules.pizza import Pizza
from games.table.pile import Pile, draw_pile, marked
from games.templatetags.table_talk import either

# In longer rows, a phone's pizzas are too small for their marks to be read.
_LONGEST_ROW, _USUAL_ROW = 13, 10


class Pattern(NamedTuple):
    pile: Pile
    skulls: str
    period: int
    lines_up: bool


def pattern_of(game: Pizza) -> Pattern:
    solved, period = marks.solved(game.bites, game.left), menus.period(game.bites)
    lines_up = period <= _LONGEST_ROW
    pile = draw_pile(game.left, game, columns=period if lines_up else _USUAL_ROW)
    return Pattern(marked(pile, solved), either(marks.skulls(solved)), period, lines_up)
