from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games import hooks
from games.rivals.lessons.steps.pile import Pile
from games.rivals.lessons.steps.rows import Rows
from games.rivals.lessons.steps.scene import Exercise, Lesson, listed
from games.rivals.rules.grid import always_lost
from games.rules import menus
from games.rules.pizza import Pizza, deal
from games.rules.solver import solve

_PILE = 12


def _trap() -> Pizza:
    """A pile from which the old recipe can be followed, and which is lost. Never the day's menu."""
    games = (deal(_PILE, menu=menu) for menu in menus.chefs())
    return next(g for g in games if not (solve(g).wins or hooks.is_withheld(g.menu, None)))


def _steps() -> list[Exercise]:
    game = _trap()
    facts = {
        "bites": listed(game.bites),
        "recipe": listed(always_lost(Pizza(_PILE), up_to=_PILE)[::-1]),
        "lost": listed(always_lost(game, up_to=_PILE)[::-1]),
    }
    return [
        Pile(
            _(
                "The Chef's menu has other bites: %(bites)s. You start. Try the recipe that beat "
                "the Cook, and leave her %(recipe)s."
            )
            % facts,
            _(
                "The recipe was for other bites. But you made it with a method, and you still have "
                "that."
            ),
            game,
            "chef",
            is_trap=True,
        ),
        Rows(
            _(
                "Here is an empty grid for this menu. The poison's row is as before: lost, except "
                "after a bite of one. In each row above it, count the good bites. None: cross the "
                "whole row. One: cross its column. More: cross nothing."
            ),
            _("Already the crosses stand in other places."),
            game,
            "chef",
            range(1, 8),
        ),
        Rows(
            _(
                "Now without the outlines. For each bite, go down that many rows, and look in that "
                "bite's column."
            ),
            _("On this menu the piles to leave are %(lost)s. You found them yourself.") % facts,
            game,
            "chef",
            range(8, _PILE + 1),
            points=False,
        ),
        Pile(
            _("The same pile again. This time you choose who starts, and you have your grid."),
            _(
                "The pattern goes with the menu, and the method stays. The Chef's table has a "
                "scratch pad, which is this grid, empty. Fill it in before you choose who starts."
            ),
            game,
            "chef",
            shows_grid=True,
        ),
    ]


LESSON = Lesson(gettext_lazy("Solving a menu that you have never seen"), _steps)
