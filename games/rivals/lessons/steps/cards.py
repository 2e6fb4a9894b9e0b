"""Steps about the king's rounds: reading a habit, and hiding your own."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from django.utils.translation import gettext as _

from games.rivals.lessons.steps.scene import LessonStep, Option, Scene, picks
from games.rivals.rules import mixes
from games.rivals.rules.court import ROUNDS, Court, Habit, Seen
from games.rivals.strip import strip
from games.rules.king_and_slave import CITIZEN, KING
from games.templatetags.table_talk import percent


@dataclass(frozen=True)
class FindTheKing(LessonStep):
    """The learner picks a round for the slave, game after game, until he meets the king."""

    habit: Habit
    # The rounds in which the slave came in the games already played. With none, any guess will do.
    earlier: tuple[int, ...]
    hint: str = ""

    def scene(self, deeds: Sequence[str]) -> Scene:
        games: list[Seen] = []
        for slave in self.earlier:
            games.append(self._game(games, slave))
        sent, is_done = 0, False
        for sent in picks(deeds, ROUNDS):
            games.append(self._game(games, sent))
            if is_done := sent == games[-1].king or not self.earlier:
                break
        king = games[-1].king if sent else 0
        games = games[1 - Court.games :]
        shows = {
            "strip": self.earlier and strip(games, len(games) + 1, now=len(games) + (not sent)),
            "cards": [(n, sent and (KING if n == king else CITIZEN)) for n in ROUNDS],
            "sent": sent,
        }
        missed = _("Missed! He came in round %(king)s.") % {"king": king}
        answer = f"{missed} {self.hint}" if sent else ""
        motion, mood = "animated turning" if sent else "", "shocked" if sent == king else "glad"
        return Scene("rivals/steps/reading.html", shows, answer, is_done, motion, mood)

    def _game(self, games: list[Seen], slave: int) -> Seen:
        king = self.habit.round_after(games[-1] if games else None) or ROUNDS[0]
        return Seen(king, min(king, slave))


@dataclass(frozen=True)
class Stacks(LessonStep):
    """The learner moves kings from the tallest stack, until every round has as many."""

    first: tuple[int, ...]

    def scene(self, deeds: Sequence[str]) -> Scene:
        stacks = list(self.first)
        for pick in picks(deeds, ROUNDS):
            if min(stacks) < max(stacks):
                stacks[stacks.index(max(stacks))] -= 1
                stacks[pick - 1] += 1
        mix = mixes.from_weights(stacks)
        is_done = min(stacks) == max(stacks)
        shows = {
            "stacks": [(n, range(kings)) for n, kings in zip(ROUNDS, stacks, strict=True)],
            "attacked": 0 if is_done else mixes.best_reply(mix)[0],
        }
        return Scene("rivals/steps/stacks.html", shows, _punishment(mix) if deeds else "", is_done)


@dataclass(frozen=True)
class Rate(LessonStep):
    """The learner picks how often to play the king in one round. The other rounds are right."""

    round_number: int

    def scene(self, deeds: Sequence[str]) -> Scene:
        even = mixes.even_rates()
        right, offered = even[self.round_number - 1], [rate.denominator for rate in even[:-1]]
        tried, answer = picks(deeds, offered), ""
        if tried and tried[-1] != right.denominator:
            rates = [Fraction(1, tried[-1]) if rate == right else rate for rate in even]
            _round, chance = mixes.best_reply(mixes.from_rates(rates))
            often = _("Too often! My slave then comes next, and wins %(chance)s.")
            seldom = _(
                "Too seldom! Your king then comes late. My slave waits, and wins %(chance)s."
            )
            text = often if Fraction(1, tried[-1]) > right else seldom
            answer = text % {"chance": percent(float(chance))}
        shows = {
            "hand": [KING, *[CITIZEN] * (right.denominator - 1)],
            "options": [Option(n, _("Once in %(n)s") % {"n": n}) for n in reversed(offered)],
            "chosen": tried[-1] if tried else None,
        }
        return Scene("rivals/steps/hand.html", shows, answer, right.denominator in tried)


def _punishment(mix: list[Fraction]) -> str:
    round_number, chance = mixes.best_reply(mix)
    text = _(
        "Round %(round)s is your likeliest. My slave goes there and wins %(chance)s, "
        "which beats a guess."
    )
    return text % {"round": round_number, "chance": percent(float(chance))}
