"""What the solver says about each move of a Poisoned Pizza game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.rules.pizza import Pizza
from games.rules.solver import winning_bites


@dataclass(frozen=True, slots=True)
class Judgement:
    before: Pizza
    bite: int
    winning: tuple[int, ...]

    @property
    def blunder(self) -> bool:
        return bool(self.winning) and self.bite not in self.winning

    @property
    def real_choice(self) -> bool:
        return 0 < len(self.winning) < len(self.before.legal)

    @property
    def luck(self) -> float:
        """The chance that a random bite wins."""
        return len(self.winning) / len(self.before.legal)

    @property
    def leader_before(self) -> int:
        return self.before.mover if self.winning else 1 - self.before.mover

    @property
    def leader_after(self) -> int:
        return 1 - self.leader_before if self.blunder else self.leader_before


class Accuracy(NamedTuple):
    right: int = 0
    choices: int = 0
    # How many a player who bit at random would have got right.
    by_chance: float = 0

    @property
    def could_be_luck(self) -> bool:
        """Says whether random bites would get all these choices right over one time in twenty."""
        return self.choices > 0 and (self.by_chance / self.choices) ** self.choices > 1 / 20


def judge(game: Pizza, bites: Iterable[int]) -> list[Judgement]:
    judgements = []
    for bite in bites:
        judgements.append(Judgement(game, bite, winning_bites(game)))
        game = game.play(bite)
    return judgements


def accuracy(judgements: Sequence[Judgement], seat: int) -> Accuracy:
    choices = [j for j in judgements if j.before.mover == seat and j.real_choice]
    return Accuracy(sum(not j.blunder for j in choices), len(choices), sum(j.luck for j in choices))


def last_blunder(judgements: Sequence[Judgement], seat: int) -> Judgement | None:
    return next((j for j in reversed(judgements) if j.before.mover == seat and j.blunder), None)
