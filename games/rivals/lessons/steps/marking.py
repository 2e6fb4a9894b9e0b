"""Steps on a pile that nobody eats: marking it from the poison up, and laying it in rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from django.utils.translation import gettext as _

from games.rivals.lessons.steps.scene import Option, Scene, Step, listed, picks
from games.rules import marks, menus
from games.rules.pizza import Pizza
from games.table.pile import Landing, draw_pile, marked, slid


class Help(IntEnum):
    """What is drawn of the bites from the pizza in hand."""

    NOTHING = 0
    WHERE_THEY_LAND = 1
    WHICH_ARE_GOOD = 2


@dataclass(frozen=True)
class Marking(Step):
    game: Pizza
    places: range
    help: Help
    columns: int = 6

    def scene(self, deeds: Sequence[str]) -> Scene:
        bites, place, answer, helps = self.game.bites, self.places.start, "", self.help
        solved = marks.solved(bites, self.game.left)
        for deed in deeds:
            if place not in self.places:
                break
            good = marks.good_bites(bites, solved, place)
            if deed == (marks.on(solved, place) or "none"):
                place, answer, helps = place + 1, _praise(good), self.help
            else:
                answer, helps = _correction(good), Help.WHICH_ARE_GOOD
        is_done = place not in self.places
        good = marks.good_bites(bites, solved, place)
        landings = tuple(
            Landing(bite, bite in good if helps == Help.WHICH_ARE_GOOD else None)
            for bite in marks.landing_bites(bites, place)
            if helps and not is_done
        )
        pile = draw_pile(self.game.left, self.game, columns=self.columns)
        shows = {
            "pile": marked(pile, solved[: place - 1], 0 if is_done else place, landings),
            "bites": bites,
        }
        return Scene("rivals/steps/marking.html", shows, answer, is_done)


@dataclass(frozen=True)
class Rows(Step):
    """Choosing the length of row in which the skulls line up."""

    game: Pizza
    lengths: tuple[int, ...]

    def scene(self, deeds: Sequence[str]) -> Scene:
        period, before, length = menus.period(self.game.bites), 5, 5
        for pick in picks(deeds, self.lengths):
            if length != period:
                before, length = length, pick
        old, new = (draw_pile(self.game.left, self.game, columns=n) for n in (before, length))
        solved = marks.solved(self.game.bites, self.game.left)
        shows = {
            "pile": slid(marked(new, marks.only_skulls(solved)), old),
            "options": [Option(n, _("Rows of %(n)s") % {"n": n}) for n in self.lengths],
            "chosen": length,
        }
        is_tried = length in self.lengths
        answer = _("They still wander about. Count from one skull to the next.") * is_tried
        motion = "animated last-beat-1" * is_tried
        return Scene("rivals/steps/marking.html", shows, answer, length == period, motion)


def _praise(good: tuple[int, ...]) -> str:
    if not good:
        return _("Right: no bite was good, so that one is a trap. Now the next pizza.")
    if len(good) > 1:
        return _("Right: several bites were good, and I can block only one. Now the next pizza.")
    return _("Right: only the %(bite)s was good. Now the next pizza.") % {"bite": good[0]}


def _correction(good: tuple[int, ...]) -> str:
    if not good:
        return _("Not that. No bite lands on a skull, or on its own number.")
    if len(good) > 1:
        return _("Not that. Several bites are good: %(bites)s.") % {"bites": listed(good)}
    return _("Not that. The only good bite is the %(bite)s.") % {"bite": good[0]}
