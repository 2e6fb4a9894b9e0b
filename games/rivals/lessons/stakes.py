"""The fifth lesson: a good bet can still ruin you, and the best share is less than all."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.models import Game
from games.rivals.ladder import at_court
from games.rivals.lessons.steps.coins import Bets, Crowd
from games.rivals.lessons.steps.scene import Lesson, LessonStep, Option
from games.rivals.rules.blame import GAMES_TO_WATCH
from games.rivals.rules.court import PAYS, ROUNDS
from games.rivals.rules.growth import Wager
from games.rules import betting
from games.rules.king_and_slave import KING, SLAVE
from games.templatetags.table_talk import percent

_RIVAL = "jester"
_GAMES = 30
_GAMES_TO_STAKE = at_court(_RIVAL).games - GAMES_TO_WATCH
_ON_THE_KING = Wager(betting.win_chance(KING, len(ROUNDS)), betting.MULTIPLIER[KING])
_A_GUESS = Wager(betting.win_chance(SLAVE, len(ROUNDS)), PAYS)
_A_READING = Wager(at_court(_RIVAL).chance(named=True), PAYS)


def _steps(_viewer_id: int | None) -> list[LessonStep]:
    facts = {
        "wins": _ON_THE_KING.chance.numerator,
        "of": len(ROUNDS),
        "won": percent(float(_ON_THE_KING.chance)),
        "lost": percent(float(1 - _ON_THE_KING.chance)),
        "games": _GAMES,
        "best": percent(float(_ON_THE_KING.best_share)),
        "gains": PAYS - 1,
        "read": percent(float(_A_READING.chance)),
        "bold": percent(float(_A_READING.best_share)),
        "watch": GAMES_TO_WATCH,
        "left": _GAMES_TO_STAKE,
    }
    return [
        Bets(
            _RIVAL,
            _(
                "You hold the king, who wins %(wins)s games in %(of)s. A win doubles the coins "
                "that you stake. Place a bet!"
            )
            % facts,
            _("You win more often than you lose, so this is a good bet. But losses do come."),
            luck=(True, False, True),
            options=[Option(4, _("A quarter")), Option(2, _("Half"))],
        ),
        Bets(
            _RIVAL,
            _("A good bet, and you stake so little? Here are fresh coins. Go all in!"),
            _("Bust! However good the bet, all in loses everything sooner or later."),
            luck=(True, True, True, False),
            options=[Option(1, _("All in"))],
        ),
        Crowd(
            _RIVAL,
            _(
                "Each dot bets on the king %(games)s times, always the same share of its coins. "
                "The ringed one has middling luck. Find its best share!"
            )
            % facts,
            _(
                "%(best)s does best. That is your edge: you win %(won)s of games, less the "
                "%(lost)s that you lose."
            )
            % facts,
            _ON_THE_KING,
            _GAMES,
            (10, 30, 60, 90, 100),
        ),
        Crowd(
            _RIVAL,
            _(
                "Now you guess with the slave. In %(of)s games you lose %(gains)s stakes, and "
                "once win %(gains)s back. Have you an edge? Pick a share."
            )
            % facts,
            _(
                "No edge, no bet! Wins only balance losses on average, and most who bet end up "
                "poorer."
            ),
            _A_GUESS,
            _GAMES,
            (0, 10, 25, 50),
        ),
        Crowd(
            _RIVAL,
            _(
                "You have read my habit, and your slave wins %(read)s of games. More edge "
                "than the king's! Which share, for %(left)s games?"
            )
            % facts,
            _(
                "%(bold)s: more edge, more stake. At my table you may misread me, so study "
                "%(watch)s games, stake half, and more near the end."
            )
            % facts,
            _A_READING,
            _GAMES_TO_STAKE,
            (10, 50, 80, 100),
        ),
    ]


LESSON = Lesson(gettext_lazy("How much to stake"), Game.KING_AND_SLAVE, _steps)
