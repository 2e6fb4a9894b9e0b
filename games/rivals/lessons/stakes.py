from fractions import Fraction

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.rivals.ladder import at_court
from games.rivals.lessons.steps.crowd import Crowd
from games.rivals.lessons.steps.scene import Exercise, Lesson
from games.rivals.rules.blame import GAMES_TO_WATCH, LAST_CHANCES
from games.rivals.rules.court import PAYS, ROUNDS
from games.rivals.rules.growth import Wager
from games.rules import betting
from games.rules.king_and_slave import KING, SLAVE
from games.templatetags.table_talk import number

_GAMES = 30
_ON_THE_KING = Wager(betting.win_chance(KING, len(ROUNDS)), betting.MULTIPLIER[KING])
_A_GUESS = Wager(betting.win_chance(SLAVE, len(ROUNDS)), PAYS)
_A_READING = Wager(at_court("jester").chance(named=True), PAYS)
_ALL_IN = Fraction(1)


def _steps() -> list[Exercise]:
    on_the_king = Crowd(
        _ON_THE_KING,
        _GAMES,
        (10, 30, 60, 90, 100),
        {"one_in": number(float(_ON_THE_KING.chance**-_GAMES))},
    )
    guessing = Crowd(_A_GUESS, _GAMES, (0, 10, 25, 50))
    reading = Crowd(
        _A_READING,
        at_court("jester").games - GAMES_TO_WATCH,
        (10, 50, 80, 100),
        {"watch": GAMES_TO_WATCH, "last": LAST_CHANCES},
    )
    return [
        on_the_king.question(
            _(
                "Outside the court you may bet on the king, who wins %(chance)s and pays "
                "%(pays)s×. Here, %(players)s simulated players do so %(games)s times, from "
                "%(start)s, always with the same share of their money. Which share gives the best "
                "mean, or average, in theory?"
            ),
            _(
                "All in has the best average, and ruins nearly everyone. Only one player in "
                "%(one_in)s never loses, and that one fortune makes the whole average."
            ),
            _ALL_IN,
            _("Each won that is staked gains on average, so the average grows with the stake."),
        ),
        on_the_king.question(
            _(
                "The same bet. Now find the share that leaves the middle player richest: the "
                "median."
            ),
            _(
                "%(best)s grows the money fastest. Above that, each loss undoes too much. The real "
                "table also limits a purse and refills the ruined, which these figures leave out."
            ),
            _ON_THE_KING.best_share,
            _("Compare the medians. Too little grows slowly, and too much falls too far."),
        ),
        guessing.question(
            _(
                "At court a guess wins %(chance)s and pays %(pays)s×. Which share gives the best "
                "median?"
            ),
            _(
                "Those odds are fair, so the average stands still while most players sink. A bet "
                "that gains nothing on average has no edge, and deserves nothing."
            ),
            _A_GUESS.best_share,
            _("Does any share leave the middle player with more than %(start)s?"),
        ),
        reading.question(
            _(
                "You have watched %(watch)s games and read the habit. You now win %(chance)s, with "
                "%(games)s games to go. Which share gives the best median?"
            ),
            _(
                "A sure reading deserves %(best)s, but yours may be wrong. So watch %(watch)s "
                "games for the smallest stake, then stake half, and go all in only in the last "
                "%(last)s."
            ),
            _A_READING.best_share,
            _("A large edge deserves a large share, but never everything."),
        ),
    ]


LESSON = Lesson(gettext_lazy("How much to stake"), _steps)
