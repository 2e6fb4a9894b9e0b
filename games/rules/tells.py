"""When a player plays their special card, and the Reader, who answers it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import comb, isclose
from random import Random

from games.rules.king_and_slave import CITIZEN, SLAVE

ENOUGH_TO_TELL = 10
# Two sides of four free rounds each are tested at once, so the bar is stricter than 5%.
_SIGNIFICANCE = 0.01
# The Reader starts out as if it had seen half a game end in each round.
_PRIOR = 0.5


@dataclass(frozen=True, slots=True)
class Tell:
    """How many games `reached` a round with the special card in hand, and how many `played` it."""

    round: int
    held: int
    reached: int
    played: int

    @property
    def ideal(self) -> float:
        return 1 / self.held

    @property
    def share(self) -> float:
        return self.played / self.reached if self.reached else 0.0

    @property
    def verdict(self) -> str:
        if self.held == 1:
            return "forced"
        if self.reached < ENOUGH_TO_TELL:
            return "too_few"
        if 2 * self._tail() > _SIGNIFICANCE:
            return "balanced"
        return "often" if self.share > self.ideal else "rarely"

    def _tail(self) -> float:
        """The exact binomial chance of a count at least this far out, on this side."""
        n = self.reached
        ways = [comb(n, k) * (self.held - 1) ** (n - k) for k in range(n + 1)]
        return min(sum(ways[: self.played + 1]), sum(ways[self.played :])) / sum(ways)


@dataclass(frozen=True, slots=True)
class Reading:
    """The Reader's round, and its estimate that the player's special card comes in that round."""

    round: int
    chance: float
    games: int


def habits(games: Iterable[Sequence[str]], cards: int) -> list[Tell]:
    """Counts a `Tell` for each round, from the cards that one player showed on one side."""
    reached, played = [0] * cards, [0] * cards
    for shown in games:
        for index, card in enumerate(shown):
            reached[index] += 1
            played[index] += card != CITIZEN
    return [Tell(i + 1, cards - i, reached[i], played[i]) for i in range(cards)]


def forecast(seen: Sequence[Tell]) -> list[float]:
    """Estimates the chance that the special card comes in each round.

    It uses rates and not counts, since a game that ended early hides its later rounds.
    """
    chances, still_held = [], 1.0
    for habit in seen:
        rate = (habit.played + _PRIOR) / (habit.reached + _PRIOR * habit.held)
        chances.append(still_held * rate)
        still_held *= 1 - rate
    return chances


def read(seen: Sequence[Tell], reader_side: str, rng: Random) -> Reading:
    """Picks the Reader's round: as slave the player's likeliest, as king their least likely."""
    chances = forecast(seen)
    target = max(chances) if reader_side == SLAVE else min(chances)
    rounds = [index + 1 for index, chance in enumerate(chances) if isclose(chance, target)]
    return Reading(rng.choice(rounds), target, seen[0].reached)
