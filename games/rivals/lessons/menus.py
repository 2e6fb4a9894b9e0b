"""The third lesson: on other bites the pattern goes, and the method stays."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games import hooks
from games.models import Game
from games.rivals.lessons.steps.marking import Help, Marking
from games.rivals.lessons.steps.pile import PileStep
from games.rivals.lessons.steps.scene import Lesson, LessonStep
from games.rules import marks, menus
from games.rules.pizza import Pizza, deal
from games.rules.solver import solve
from games.templatetags.table_talk import either

_RIVAL = "chef"
_PILE = 12


def _trap(viewer_id: int | None) -> Pizza:
    """Picks a pile that the old skulls lose, on a menu whose solution is not withheld."""
    games = (deal(_PILE, menu=menu) for menu in menus.chefs())
    lost = (game for game in games if not solve(game).wins)
    return next(g for g in lost if not any(hooks.is_withheld(g.menu, v) for v in (None, viewer_id)))


def _steps(viewer_id: int | None) -> list[LessonStep]:
    game = _trap(viewer_id)
    return [
        PileStep(
            _RIVAL,
            _("On my menu you eat %(bites)s. These are the Cook's skulls. Go on, follow them!")
            % {"bites": either(game.bites)},
            _(
                "You lost! Those skulls were for other bites. The two lowest pizzas keep theirs, "
                "and the rest must be worked out again."
            ),
            game,
            shown=marks.only_skulls(marks.solved(Pizza(_PILE).bites, _PILE)),
            found=marks.GIVEN,
            is_trap=True,
        ),
        Marking(
            _RIVAL,
            _(
                "Mark the ringed pizza. Each tick is a good bite. No tick: a skull. One tick: "
                "that bite's number. More ticks: no mark."
            ),
            _("Already the marks lie in other places. Each one follows from those below it."),
            game,
            range(3, 6),
            Help.WHICH_ARE_GOOD,
        ),
        Marking(
            _RIVAL,
            _(
                "No more ticks. A bite is good if its tag is on a skull, or on its own number. "
                "Mark the ringed pizza."
            ),
            _("A number counts only for that very bite. A skull counts for all."),
            game,
            range(6, 10),
            Help.WHERE_THEY_LAND,
        ),
        Marking(
            _RIVAL,
            _(
                "Now without tags. Count back %(bites)s from the ring. Which bites are good? Mark "
                "the ringed pizza."
            )
            % {"bites": either(game.bites)},
            _("You have solved my menu, by yourself."),
            game,
            range(10, _PILE + 1),
            Help.NOTHING,
        ),
        PileStep(
            _RIVAL,
            _("The same pile again, with your marks. Choose who starts, and beat me."),
            _(
                "Every menu has other marks, and you find them the same way. At my table, mark "
                "the pile from the poison up."
            ),
            game,
            shown=marks.solved(game.bites, _PILE),
            chooses_who_starts=True,
        ),
    ]


LESSON = Lesson(gettext_lazy("Solving a menu that you have never seen"), Game.PIZZA, _steps)
