from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.rivals.ladder import in_the_kitchen
from games.rivals.lessons.steps.pile import Pile
from games.rivals.lessons.steps.question import Question, Reply
from games.rivals.lessons.steps.rows import Rows, grid_rows
from games.rivals.lessons.steps.scene import Exercise, Lesson, listed, played_out
from games.rivals.rules.grid import always_lost
from games.rules.menus import period
from games.rules.pizza import Pizza
from games.rules.solver import solve

_TOP = Pizza(11)
_GUESSES = range(_TOP.left + 1, _TOP.left + 5)


def _steps() -> list[Exercise]:
    lost = always_lost(_TOP, up_to=in_the_kitchen("cook").piles[-1])
    pattern = {"lost": listed(lost), "period": period(_TOP.bites)}
    return [
        Rows(
            _(
                "This grid has a cell for every position. The row is how many pizzas are left. The "
                "column is the bite just eaten, which is barred. A cross means that the player to "
                "move loses. Begin at the end."
            ),
            _("Those were the endings. Every row above follows from the rows below it."),
            _TOP,
            "cook",
            range(1, 3),
            points=False,
        ),
        Rows(
            _(
                "Each bite leads to one cell below, in that bite's column. Those cells are "
                "outlined. A bite that leads to a cross is a good bite, because your rival loses "
                "there."
            ),
            _("A position is won if some bite that is not barred leads to a cross."),
            _TOP,
            "cook",
            range(3, 6),
        ),
        Rows(
            _("Go on upwards. For each row, first count its good bites."),
            _(
                "That is the whole method. No good bite: cross the whole row. One good bite: cross "
                "its column. More than one: cross nothing."
            ),
            _TOP,
            "cook",
            range(6, _TOP.left + 1),
        ),
        Pile(
            _(
                "Now use your grid. Nothing is barred at the start, so it is worth starting if any "
                "bite leads to a cross. Choose who starts, and always take such a bite."
            ),
            _("Let your rival start if the pile's whole row is crossed. Otherwise start yourself."),
            _TOP,
            "cook",
            shows_grid=True,
        ),
        Question(
            _("Look at the rows that are crossed all the way. Which will be the next such row?"),
            _("They come every %(period)s pizzas: %(lost)s. Leave those to the Cook.") % pattern,
            list(map(str, _GUESSES)),
            next(place for place, left in enumerate(_GUESSES) if left in lost),
            _leaving,
            _("They are %(period)s rows apart.") % pattern,
        ),
    ]


def _leaving(tried: list[int]) -> Reply:
    context = {"game": _TOP, "grid": grid_rows(_TOP, _TOP.left, None)}
    picture = render_to_string("rivals/steps/_grid.html", context)
    if not tried:
        return Reply(picture=picture)
    game = Pizza(_GUESSES[tried[-1]])
    if solve(game).wins:
        text = _("Give the Cook the first bite of %(left)s pizzas, and you eat the poison:")
    else:
        text = _("Give the Cook the first bite of %(left)s pizzas, and you win:")
    line = played_out(game, "cook", learner_moves=False)
    return Reply(text % {"left": game.left}, picture, line)


LESSON = Lesson(gettext_lazy("Working backwards from the poison"), _steps)
