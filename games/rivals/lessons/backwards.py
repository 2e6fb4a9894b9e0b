"""The second lesson: the skulls line up, and a pizza can be a trap for one bite."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.models import Game
from games.rivals.lessons.steps.marking import Help, Marking, Rows
from games.rivals.lessons.steps.pile import Pile
from games.rivals.lessons.steps.scene import Lesson, Step, listed
from games.rules import marks, menus
from games.rules.pizza import Pizza

_RIVAL = "cook"
_WHOLE = Pizza(18)


def _steps() -> list[Step]:
    solved, period = marks.solved(_WHOLE.bites, _WHOLE.left), menus.period(_WHOLE.bites)
    skulls, places = marks.only_skulls(solved), marks.skulls(solved)
    _low, second, third, fourth, _top = places
    numbered = second - 1
    bite = int(marks.on(solved, numbered))
    facts = {
        "third": third,
        "fourth": fourth,
        "period": period,
        "skulls": listed(places),
        "bite": bite,
        "blocked": bite - 1,
    }

    def next_skull(says: str, finds: str, left: int) -> Pile:
        known = skulls[: left - 1]
        return Pile(
            _RIVAL,
            says % facts,
            finds % facts,
            Pizza(left),
            shown=known,
            found=skulls,
            columns=5,
            chooses_who_starts=True,
            ends_on_a_skull=True,
        )

    return [
        next_skull(
            _("Eat down to a skull, and I give up. %(third)s pizzas: who should start?"),
            _("Whoever starts on %(third)s hands over the win. So that pizza gets a skull too."),
            third,
        ),
        next_skull(
            _("Each skull helps you to find the next. %(fourth)s pizzas: who should start?"),
            _("Another skull! You are working backwards from the poison."),
            fourth,
        ),
        Rows(
            _RIVAL,
            _("Here is one skull more. How untidy they look! Which rows would line them up?"),
            _("They line up! A skull comes every %(period)s pizzas: %(skulls)s, and so on.")
            % facts,
            _WHOLE,
            (period - 1, period, period + 2),
        ),
        Pile(
            _RIVAL,
            _("But I have a trick. I have just eaten %(bite)s. Can you still reach a skull?")
            % facts,
            _(
                "Only a %(bite)s wins here, and I had blocked it. So we mark this pizza %(bite)s: "
                "eating %(bite)s down to it sets the trap."
            )
            % facts,
            Pizza(numbered, last=bite),
            shown=skulls,
            found=solved,
            columns=period,
            is_trap=True,
        ),
        Pile(
            _RIVAL,
            _("I have just eaten %(blocked)s, so you cannot reach the skull. Use my trick on me!")
            % facts,
            _("A good bite lands on a skull, or on its own number. Either one traps me."),
            Pizza(numbered + bite, last=bite - 1),
            shown=solved[:second],
            columns=period,
        ),
        Marking(
            _RIVAL,
            _("Now you mark the ringed pizza. I have ticked its good bites. How many are there?"),
            _("The skull on %(third)s again, and without playing! Marks follow from those below.")
            % facts,
            Pizza(3 * period),
            range(second + 1, third + 1),
            Help.WHICH_ARE_GOOD,
            columns=period,
        ),
        Pile(
            _RIVAL,
            _("Every mark is on the pile. Choose who starts, and beat me."),
            _(
                "Start, unless the top pizza has a skull. Then always bite down to a skull, or to "
                "the number of your bite."
            ),
            Pizza(fourth + 1),
            shown=solved,
            columns=period,
            chooses_who_starts=True,
        ),
    ]


LESSON = Lesson(gettext_lazy("Working backwards from the poison"), Game.PIZZA, _steps)
