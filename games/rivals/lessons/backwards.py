"""The second lesson: the skulls line up, and a pizza can be a trap for one bite."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.models import Game
from games.rivals.lessons.steps.marking import Help, Marking, Rows
from games.rivals.lessons.steps.pile import PileStep
from games.rivals.lessons.steps.scene import Lesson, LessonStep, listed
from games.rules import marks, menus
from games.rules.pizza import Pizza

_RIVAL = "cook"
_WHOLE = Pizza(18)


def _steps(_viewer_id: int | None) -> list[LessonStep]:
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
        "numbered": numbered,
        "bite": bite,
        "blocked": bite - 1,
    }

    def next_skull(says: str, finds: str, left: int) -> PileStep:
        known = skulls[: left - 1]
        return PileStep(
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
            _(
                "Whoever first eats down to a skull wins. There are %(third)s pizzas. Who should "
                "start?"
            ),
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
        PileStep(
            _RIVAL,
            _(
                "But I have a trick. I just ate %(bite)s, so you cannot. Play on, and see what "
                "happens!"
            )
            % facts,
            _(
                "From pizza %(numbered)s only eating %(bite)s wins, and I had blocked that! So it "
                "gets a %(bite)s: a trap after that bite alone."
            )
            % facts,
            Pizza(numbered, last=bite),
            shown=skulls,
            found=solved,
            columns=period,
            is_trap=True,
        ),
        PileStep(
            _RIVAL,
            _(
                "I just ate %(blocked)s, so you cannot reach the skull. Other pizzas have numbers "
                "too. Land on one that matches your bite!"
            )
            % facts,
            _("A good bite lands on a skull, or on its own number. Either one traps me."),
            Pizza(numbered + bite, last=bite - 1),
            shown=solved[: second + 1],
            columns=period,
        ),
        Marking(
            _RIVAL,
            _(
                "Mark the ringed pizza. Each tick is a good bite. No tick: a skull. One tick: "
                "that bite's number. More ticks: no mark."
            ),
            _("The skull on %(third)s again, and without playing! Marks follow from those below.")
            % facts,
            Pizza(3 * period),
            range(second + 2, third + 1),
            Help.WHICH_ARE_GOOD,
            columns=period,
        ),
        PileStep(
            _RIVAL,
            _("Every mark is on the pile. Choose who starts, and beat me."),
            _(
                "Skull on top? Let me start. If not, you start. Always bite down to a skull, or "
                "to the number of your bite."
            ),
            Pizza(fourth + 1),
            shown=solved,
            columns=period,
            chooses_who_starts=True,
        ),
    ]


LESSON = Lesson(gettext_lazy("Working backwards from the poison"), Game.PIZZA, _steps)
