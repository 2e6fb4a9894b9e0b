"""The third lesson: on other bites the pattern goes, and the method stays."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games import hooks
from games.models import Game
from games.rivals.lessons.steps.marking import Help, Marking
from games.rivals.lessons.steps.pile import Pile
from games.rivals.lessons.steps.scene import Lesson, Step, either
from games.rules import marks, menus
from games.rules.pizza import Pizza, deal
from games.rules.solver import solve

_RIVAL = "chef"
_PILE = 12


def _trap() -> Pizza:
    """Picks a pile from which the old skulls can be followed, and lose. It is never the day's."""
    games = (deal(_PILE, menu=menu) for menu in menus.chefs())
    return next(g for g in games if not (solve(g).wins or hooks.is_withheld(g.menu, None)))


def _steps() -> list[Step]:
    game = _trap()
    return [
        Pile(
            _RIVAL,
            _("On my menu you eat %(bites)s. These are the Cook's skulls. Go on, follow them!")
            % {"bites": either(game.bites)},
            _("Those skulls were for other bites! Only the two lowest hold on every menu."),
            game,
            shown=marks.only_skulls(marks.solved(Pizza(_PILE).bites, _PILE)),
            found=marks.GIVEN,
            is_trap=True,
        ),
        Marking(
            _RIVAL,
            _(
                "A good bite lands on a skull, or on its own number. I have ticked them. Count "
                "them, and mark the ringed pizza."
            ),
            _("Already the marks lie in other places. Each one follows from those below it."),
            game,
            range(3, 6),
            Help.WHICH_ARE_GOOD,
        ),
        Marking(
            _RIVAL,
            _("No more ticks. Which of the tagged bites land on a skull, or on their own number?"),
            _("A number counts only for that very bite. A skull counts for all."),
            game,
            range(6, 10),
            Help.WHERE_THEY_LAND,
        ),
        Marking(
            _RIVAL,
            _("Now without tags. From the ringed pizza, count down %(bites)s. Which are good?")
            % {"bites": either(game.bites)},
            _("You have solved my menu, by yourself."),
            game,
            range(10, _PILE + 1),
            Help.NOTHING,
        ),
        Pile(
            _RIVAL,
            _("The same pile again, with your marks. Choose who starts, and beat me."),
            _(
                "The pattern goes with the menu, and the method stays. At my table, tap a pizza "
                "to mark it."
            ),
            game,
            shown=marks.solved(game.bites, _PILE),
            chooses_who_starts=True,
        ),
    ]


LESSON = Lesson(gettext_lazy("Solving a menu that you have never seen"), Game.PIZZA, _steps)
