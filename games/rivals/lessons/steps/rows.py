"""Marking the grid of positions, one row at a time from the poison upwards."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.rivals.lessons.steps.scene import MISSES_BEFORE_HELP, Exercise, Scene, listed, played_out
from games.rivals.rules.grid import cell, crosses
from games.rules.pizza import Pizza
from games.rules.solver import best_bites, solve, winning_bites


class Cell(NamedTuple):
    is_crossed: bool
    # A bite from the position in hand leads here.
    is_in_reach: bool


def grid_rows(menu: Pizza, top: int, in_hand: Pizza | None) -> list[tuple[int, list[Cell]]]:
    """The solved rows from `top` down to the poison."""
    reach = {(in_hand.left - bite, bite) for bite in in_hand.legal} if in_hand else set()
    return [
        (left, [Cell(b in crosses(cell(menu, left)), (left, b) in reach) for b in menu.bites])
        for left in range(top, 0, -1)
    ]


@dataclass(frozen=True)
class Rows(Exercise):
    menu: Pizza
    rival: str
    rows: range
    # The cells that the row's bites lead to are outlined, even before help is due.
    points: bool = True

    def scene(self, deeds: Sequence[str]) -> Scene:
        scene, left = Scene("rivals/steps/_rows.html", {}), self.rows.start
        marked: set[int] = set()
        played = None
        for deed in deeds:
            if left not in self.rows:
                break
            row = cell(self.menu, left)
            marked = {bite for bite in row.bites if str(bite) in deed}
            if wrong := marked ^ set(crosses(row)):
                game = cell(row, left, played := min(wrong))
                scene.answer, scene.misses = _what_happens(game), scene.misses + 1
                scene.line = played_out(game, self.rival, learner_moves=True)
            else:
                scene.answer, scene.line, scene.misses = f"✓ {_why(row)}", [], 0
                left, marked, played = left + 1, set(), None
        row, scene.is_done = cell(self.menu, left), left not in self.rows
        points = not scene.is_done and (self.points or scene.misses >= MISSES_BEFORE_HELP)
        grid = grid_rows(row, left - 1, row if points else None)
        scene.shows = {"game": row, "marked": marked, "played": played, "grid": grid}
        scene.help = _why(row)
        return scene


def _why(row: Pizza) -> str:
    good = winning_bites(row)
    if row.left == 1:
        text = _(
            "The last pizza is the poison, so this row is lost. The exception is just after a "
            "%(left)s, when the player to move is skipped."
        )
    elif not good:
        text = _("With %(left)s left, no bite leads to a cross. The whole row is lost.")
    elif len(good) == 1:
        text = _(
            "With %(left)s left, only eating %(bites)s leads to a cross. The row is lost just "
            "where that bite is barred."
        )
    else:
        text = _(
            "With %(left)s left, more than one bite leads to a cross: %(bites)s. Only one can be "
            "barred, so the row has no cross."
        )
    return text % {"left": row.left, "bites": listed(good)}


def _what_happens(game: Pizza) -> str:
    bite = best_bites(game)[0]
    if not solve(game).wins:
        text = _(
            "Say that the pile is down to %(left)s, and you may not eat %(last)s. Whatever else "
            "you eat, you lose, so that cell needs a cross. For example:"
        )
    elif game.forced:
        text = _(
            "Say that only the poison is left, and you may not eat %(last)s. You are skipped and "
            "win, so that cell has no cross:"
        )
    else:
        text = _(
            "Say that the pile is down to %(left)s, and you may not eat %(last)s. You eat "
            "%(bite)s, which leads to the cross in row %(then)s, and you win. So that cell has no "
            "cross:"
        )
    return text % {"left": game.left, "last": game.last, "bite": bite, "then": game.left - bite}
