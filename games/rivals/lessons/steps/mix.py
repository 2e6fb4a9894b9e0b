"""Steps about the king's rounds: reading a habit, and hiding your own."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from games.rivals.lessons.steps.question import Question, Reply
from games.rivals.lessons.steps.scene import Exercise, Scene
from games.rivals.rules import mixes
from games.rivals.rules.court import ROUNDS, Court, Habit, Seen
from games.rivals.venue import strip
from games.templatetags.table_talk import percent

_GAMES_SHOWN, _GAME_OUT_OF_HABIT = 7, 3
_FIRST_WEIGHTS = [6, 4, 2, 1, 1]


def reading(says: str, finds: str, court: Court, habit: Habit, help: str) -> Question:
    games = _example(habit)
    named = habit.round_after(games[-1]) or 0

    def reply(tried: list[int]) -> Reply:
        picture = strip(games, len(games) + 1, now=len(games) + 1)
        if not tried:
            return Reply(picture=picture)
        text = _("A slave in round %(round)s meets this king in %(chance)s of such games.")
        chance = court.chance(named=ROUNDS[tried[-1]] == named)
        return Reply(text % {"round": ROUNDS[tried[-1]], "chance": percent(float(chance))}, picture)

    return Question(says, finds, list(map(str, ROUNDS)), ROUNDS.index(named), reply, help)


def rate(says: str, finds: str, round_number: int, help: str) -> Question:
    """The chance with which to play the king in one round, when all the others are right."""
    even = mixes.even_rates()

    def reply(tried: list[int]) -> Reply:
        if not tried:
            return Reply()
        rates = [*even[: round_number - 1], even[tried[-1]], *even[round_number:]]
        mix = mixes.from_rates(rates)
        return Reply(_punishment(mix), _bars(mix))

    return Question(says, finds, list(map(str, even)), round_number - 1, reply, help)


@dataclass(frozen=True)
class OwnMix(Exercise):
    help: str

    def scene(self, deeds: Sequence[str]) -> Scene:
        tried = [list(map(int, deed)) for deed in deeds if len(deed) == len(ROUNDS)]
        weights = tried[-1] if tried else _FIRST_WEIGHTS
        scene = Scene("rivals/steps/_mix.html", {"weights": weights}, misses=len(tried))
        scene.help = self.help
        scene.is_done = any(min(each) == max(each) > 0 for each in tried)
        if not any(weights):
            scene.answer = _("The king has to come in some round. Raise at least one.")
        elif tried:
            mix = mixes.from_weights(weights)
            scene.answer, scene.shows["picture"] = _punishment(mix), _bars(mix)
        return scene


def _example(habit: Habit) -> list[Seen]:
    """A run in which the habit is broken once, against a slave who tries each round in turn."""
    games: list[Seen] = []
    for index in range(_GAMES_SHOWN):
        king = habit.round_after(games[-1] if games else None) or ROUNDS[0]
        if index + 1 == _GAME_OUT_OF_HABIT:
            king = ROUNDS[(king + 1) % len(ROUNDS)]
        games.append(Seen(king, min(king, ROUNDS[-1 - index % len(ROUNDS)])))
    return games


def _punishment(mix: list[Fraction]) -> str:
    round_number, chance = mixes.best_reply(mix)
    if min(mix) == max(mix):
        text = _("No round is likelier than another. The slave wins %(chance)s, whatever he does.")
    else:
        text = _("The slave now always plays in round %(round)s, and wins %(chance)s of the games.")
    return text % {"round": round_number, "chance": percent(float(chance))}


def _bars(mix: list[Fraction]) -> str:
    bars = [(float(chance), chance == max(mix) > min(mix)) for chance in mix]
    return render_to_string("rivals/steps/_bars.html", {"bars": bars, "tallest": max(*mix, 0.4)})
