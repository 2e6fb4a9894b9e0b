"""Steps on a pile that nobody eats: marking it from the poison up, and laying it in rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from django.utils.translation import gettext as _

from games.rivals.lessons.steps.scene import LessonStep, Option, Scene, listed, picks
from games.rules import marks, menus
from games.rules.pizza import Pizza
from games.table.pile import Landing, draw_pile, marked, slid

_TEMPLATE = "rivals/steps/marking.html"


class Help(IntEnum):
    """How much is drawn of the bites from the pizza that the learner has to mark."""

    NOTHING = 0
    WHERE_THEY_LAND = 1
    WHICH_ARE_GOOD = 2


@dataclass(frozen=True)
class Marking(LessonStep):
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
                place, answer, helps = place + 1, _praise(good, place), self.help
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
        return Scene(_TEMPLATE, shows, answer, is_done)


@dataclass(frozen=True)
class Rows(LessonStep):
    """The learner looks for the length of row in which the skulls line up."""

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
        if length not in self.lengths:
            return Scene(_TEMPLATE, shows)
        answer = _("They still wander about. Count from one skull to the next.")
        return Scene(_TEMPLATE, shows, answer, length == period, "animated last-beat-1")


def _praise(good: tuple[int, ...], place: int) -> str:
    if not good:
        text = _("Right: pizza %(place)s had no good bite, so it is a trap. Now the next one.")
    elif len(good) > 1:
        text = _("Right: pizza %(place)s had several, and I can block only one. Now the next one.")
    else:
        text = _("Right: pizza %(place)s had only the %(bite)s. Now the next one.")
    return text % {"place": place, "bite": listed(good)}


def _correction(good: tuple[int, ...]) -> str:
    if not good:
        return _("Not that. No bite is good here, so it gets a skull.")
    if len(good) > 1:
        return _("Not that. More than one bite is good here, so it gets no mark.")
    return _("Not that. Only the %(bite)s is good here, so that is its mark.") % {"bite": good[0]}
