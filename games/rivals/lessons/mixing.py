"""The fourth lesson: a habit can be read and punished, so have none."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.models import Game
from games.rivals.lessons.steps.cards import FindTheKing, Rate, Stacks
from games.rivals.lessons.steps.scene import Lesson, LessonStep
from games.rivals.rules.court import AFTER_END, AFTER_KING, FAVOURITE, ROUNDS, Habit
from games.templatetags.table_talk import percent

_KINGS = (5, 2, 1, 1, 1)


def _steps(_viewer_id: int | None) -> list[LessonStep]:
    favourite, hop, echo = Habit(FAVOURITE, 4), Habit(AFTER_KING, 2), Habit(AFTER_END, 1)
    facts = {
        "rounds": len(ROUNDS),
        "guess": percent(1 / len(ROUNDS)),
        "hop": hop.k,
        "last": ROUNDS[-1],
        "first": ROUNDS[0],
        "games": sum(_KINGS),
        "held": len(ROUNDS) - 1,
    }
    return [
        FindTheKing(
            "guard",
            _(
                "I play one card each round. One is my king, and only your slave beats him. Tap "
                "the round that hides him!"
            ),
            _(
                "A guess finds him only one game in %(rounds)s. But I show my cards after each "
                "game. Watch!"
            )
            % facts,
            favourite,
            earlier=(),
        ),
        FindTheKing(
            "guard",
            _(
                "Each column is a past game, with its rounds from top to bottom. The crown is my "
                "king. Where is he now?"
            ),
            _("A straight line gives me away. In a real game I stray from it now and then."),
            favourite,
            earlier=(5, 5, 5, 5),
            hint=_("Follow the line of crowns, and try the next game."),
        ),
        FindTheKing(
            "jester",
            _("My king never stands still! Hop, hop, hop. Where is he now?"),
            _("He hops %(hop)s rounds on each time, and after %(last)s comes %(first)s. Caught!")
            % facts,
            hop,
            earlier=(5, 5, 5, 5, 5, 5),
            hint=_("Count the rounds from each crown to the next, and try the next game."),
        ),
        FindTheKing(
            "mimic",
            _(
                "A game ends when my king or your slave appears, at the ring. Compare each ring "
                "with the next crown. Where is my king?"
            ),
            _("He comes one round after the last ring. Any rule that you find, you can punish."),
            echo,
            earlier=(5, 5, 5, 2, 1, 5, 5, 1),
            hint=_("Count the rounds from each ring to the next game's crown, and try again."),
        ),
        Stacks(
            "guard",
            _(
                "Your kings from %(games)s games! I attack the tallest stack. Tap a short stack "
                "to move a king there, until I have no target."
            )
            % facts,
            _("All rounds alike! Now I can only guess, and win %(guess)s. That is called mixing.")
            % facts,
            _KINGS,
        ),
        Rate(
            "guard",
            _(
                "One round has passed, and you hold these %(held)s cards. How often should your "
                "king come next?"
            )
            % facts,
            _(
                "With %(held)s cards, once in %(held)s: shuffle your hand and play any card. I "
                "never do that, so watch my crowns!"
            )
            % facts,
            round_number=2,
        ),
    ]


LESSON = Lesson(gettext_lazy("Reading a habit, and hiding your own"), Game.KING_AND_SLAVE, _steps)
