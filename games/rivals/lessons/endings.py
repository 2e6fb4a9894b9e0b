"""The first lesson: the rules, and the two lowest skulls."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.models import Game
from games.rivals.lessons.steps.pile import PileStep
from games.rivals.lessons.steps.scene import Lesson, LessonStep
from games.rules import marks
from games.rules.pizza import CLASSIC_BITE, Pizza
from games.templatetags.table_talk import either

_RIVAL = "apprentice"


def _steps(_viewer_id: int | None) -> list[LessonStep]:
    bites = Pizza(0).bites
    skulls = marks.only_skulls(marks.solved(bites, 9))
    low, high = marks.skulls(skulls)
    facts = {"bites": either(bites), "low": low, "high": high, "one": bites[0], "most": bites[-1]}
    return [
        PileStep(
            _RIVAL,
            _("We take turns to eat %(bites)s pizzas. Whoever eats the green one loses. You first!")
            % facts,
            _("Ugh, poison! I had no other bite, so you win."),
            Pizza(CLASSIC_BITE),
        ),
        PileStep(
            _RIVAL,
            _(
                "Nobody may eat the number just eaten. If that leaves no bite, the other player "
                "eats again. I just ate %(most)s. Beat me!"
            )
            % facts,
            _(
                "I ate %(one)s, so you could not eat %(one)s. You were skipped, and the poison "
                "came back to me!"
            )
            % facts,
            Pizza(4, last=CLASSIC_BITE),
        ),
        PileStep(
            _RIVAL,
            _("Now it is your turn with %(low)s pizzas left. Can you get out of it?") % facts,
            _("No way out: with %(low)s left, either bite loses. Let us put a skull on this trap.")
            % facts,
            Pizza(low),
            found=skulls[:low],
            is_trap=True,
        ),
        PileStep(
            _RIVAL,
            _(
                "Now trap me! Each tag shows where that bite leaves me. Which bite leaves me on "
                "the purple skull?"
            )
            % facts,
            _("That is the whole trick. Whoever has to start from a skull loses."),
            Pizza(high - 1),
            shown=skulls[:low],
        ),
        PileStep(
            _RIVAL,
            _(
                "%(high)s pizzas, and you choose who starts. Can a first bite reach a skull? If "
                "not, let me start!"
            )
            % facts,
            _("Whoever starts on %(high)s loses, whatever they eat. Another trap, another skull!")
            % facts,
            Pizza(high),
            shown=skulls[:low],
            found=skulls,
            chooses_who_starts=True,
        ),
        PileStep(
            _RIVAL,
            _("The pile goes on in a second row. Leave me a skull every time, purple or green."),
            _("Leave me %(high)s, and then %(low)s or the poison, and I cannot get away.") % facts,
            Pizza(len(skulls)),
            shown=skulls,
        ),
    ]


LESSON = Lesson(gettext_lazy("How a game of pizza ends"), Game.PIZZA, _steps)
