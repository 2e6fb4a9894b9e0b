from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.rivals.ladder import at_court
from games.rivals.lessons.steps.mix import OwnMix, rate, reading
from games.rivals.lessons.steps.scene import Exercise, Lesson, listed
from games.rivals.rules import mixes
from games.rivals.rules.court import AFTER_END, AFTER_KING, FAVOURITE, ROUNDS, Habit
from games.templatetags.table_talk import percent


def _steps() -> list[Exercise]:
    hop, echo = Habit(AFTER_KING, 2), Habit(AFTER_END, 2)
    facts = {
        "guess": percent(1 / len(ROUNDS)),
        "k": hop.k,
        "last": ROUNDS[-1],
        "first": ROUNDS[0],
        "held": len(ROUNDS) - 1,
        "rates": listed(mixes.even_rates()),
    }
    return [
        reading(
            _(
                "You are the slave. You play citizens until the round that you choose, and you win "
                "only if the king comes in that very round. After each game the rival shows the "
                "king's round, even if you ended the game sooner. In which round do you play your "
                "slave?"
            ),
            _(
                "A guess wins %(guess)s. A habit is worth far more, even one that is sometimes "
                "broken."
            )
            % facts,
            at_court("guard"),
            Habit(FAVOURITE, 4),
            _("In which round has the king come most often?"),
        ),
        reading(
            _("This king has no favourite round, but he has a habit. Where will he be next?"),
            _(
                "He counts %(k)s on from his last round, and after %(last)s comes %(first)s. Any "
                "rule that can be found can be punished."
            )
            % facts,
            at_court("jester"),
            hop,
            _(
                "How far does the king move from each game to the next? After %(last)s comes "
                "%(first)s."
            )
            % facts,
        ),
        reading(
            _("This one counts on from somewhere else. Look at both rows. Where will he be next?"),
            _("He counts %(k)s on from the round in which the last game ended, whoever ended it.")
            % {"k": echo.k},
            at_court("mimic"),
            echo,
            _("Compare each “King in” with the “Ended in” of the game before it."),
        ),
        OwnMix(
            _(
                "Now you are the king, and the slave has found out your habits. Set how often you "
                "come in each round, so that he wins as little as he can."
            ),
            _("Only an even mix is safe. The slave then has nothing to read."),
            _("He always picks your likeliest round. Do not have one."),
        ),
        rate(
            _(
                "At the table you decide one round at a time. The first round was a draw, and your "
                "king is still in your hand. With what chance do you play him now, to keep the mix "
                "even?"
            ),
            _(
                "Round by round, the even mix is %(rates)s. It is the same as drawing blindly from "
                "your hand. No rival at court does that."
            )
            % facts,
            round_number=2,
            help=_("You hold %(held)s cards now, and each of their rounds should be as likely.")
            % facts,
        ),
    ]


LESSON = Lesson(gettext_lazy("Reading a habit, and hiding your own"), _steps)
