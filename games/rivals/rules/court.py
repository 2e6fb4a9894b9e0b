"""The court: a purse to multiply, as the slave, against a king with a habit.

>>> guard = Court("guard", 10_000, (FAVOURITE,), Fraction(4, 5))
>>> guard.target, guard.most(10_000), guard.most(150_100)
(200000, 10000, 12500)
"""

from dataclasses import dataclass
from fractions import Fraction
from math import isclose, prod
from random import Random
from typing import ClassVar, NamedTuple

from games.rules import betting
from games.rules.errors import Illegal
from games.rules.king_and_slave import DEFAULT_CARDS, random_round

ROUNDS = range(1, DEFAULT_CARDS + 1)
# The slave wins one game in five by chance, so these odds are fair.
PAYS = len(ROUNDS)
GROWTH = 20

FAVOURITE, AFTER_KING, AFTER_END = "favourite", "after_king", "after_end"
_NUMBERS = {FAVOURITE: ROUNDS, AFTER_KING: ROUNDS[:-1], AFTER_END: range(len(ROUNDS))}


class Seen(NamedTuple):
    """What a finished game has shown: the round sealed for the king, and the round it ended in."""

    king: int
    ended: int


class Habit(NamedTuple):
    """`k` is the favourite round, or how many rounds the king counts on from the last game.

    >>> Habit(AFTER_KING, 2).round_after(Seen(king=4, ended=1))
    1
    """

    kind: str
    k: int

    def round_after(self, last: Seen | None) -> int | None:
        """Returns the round that the habit names, or None if it lacks the last game it needs."""
        if self.kind == FAVOURITE:
            return self.k
        if last is None:
            return None
        start = last.king if self.kind == AFTER_KING else last.ended
        return (start + self.k - 1) % len(ROUNDS) + 1

    def rounds_for(self, games: list[Seen]) -> list[int | None]:
        """Returns the round that the habit named for each of these games."""
        return [self.round_after(last) for last in [None, *games][:-1]]


@dataclass(frozen=True)
class Court:
    code: str
    purse: int
    kinds: tuple[str, ...]
    follows: Fraction
    games: ClassVar[int] = 12
    pays: ClassVar[int] = PAYS

    @property
    def target(self) -> int:
        return self.purse * GROWTH

    @property
    def habits(self) -> list[Habit]:
        return [Habit(kind, k) for kind in self.kinds for k in _NUMBERS[kind]]

    def draw_habit(self, rng: Random) -> Habit:
        kind = rng.choice(self.kinds)
        return Habit(kind, rng.choice(_NUMBERS[kind]))

    def draw_round(self, habit: Habit, last: Seen | None, rng: Random) -> int:
        named = habit.round_after(last)
        return named if named and rng.random() < self.follows else random_round(len(ROUNDS), rng)

    def chance(self, *, named: bool) -> Fraction:
        """The chance that the king comes in a given round, by whether the habit names it."""
        return named * self.follows + (1 - self.follows) / len(ROUNDS)

    def likeliest(self, games: list[Seen]) -> set[int]:
        """Returns the king's likeliest next rounds, weighing each habit by how well it fits."""
        chances, last = dict.fromkeys(ROUNDS, 0.0), games[-1] if games else None
        kept, broken = (float(self.chance(named=each) * len(ROUNDS)) for each in (True, False))
        for habit in self.habits:
            due = zip(habit.rounds_for(games), games, strict=True)
            fit = prod(kept if named == game.king else broken for named, game in due if named)
            if named := habit.round_after(last):
                chances[named] += fit / len(_NUMBERS[habit.kind])
        return {each for each, chance in chances.items() if isclose(chance, max(chances.values()))}

    def most(self, purse: int) -> int:
        """Returns the largest stake allowed: the purse, or just enough to reach the target."""
        units = -((purse - self.target) // ((PAYS - 1) * betting.UNIT))
        return min(purse, units * betting.UNIT)

    def check_stake(self, stake: int, purse: int) -> None:
        betting.check_stake(stake, purse)
        if stake > self.most(purse):
            raise Illegal("stake_past_target", most=self.most(purse))

    def result(self, purse: int, games_played: int) -> bool | None:
        """Whether the player has won the trial, or None while it goes on."""
        if purse >= self.target:
            return True
        return False if purse < betting.UNIT or games_played >= self.games else None
