"""The kitchen: three games of pizza in a row, in each of which the player chooses who starts."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import ClassVar

from games.rules import bots
from games.rules.pizza import Pizza
from games.rules.solver import winning_bites

APPRENTICE_COUNTS_FROM = 5


@dataclass(frozen=True)
class Kitchen:
    code: str
    piles: range
    strategy: bots.Strategy
    has_menus: bool = False
    games: ClassVar[int] = 3

    def result(self, wins: Sequence[bool]) -> bool | None:
        """Whether the player has won the trial, or None while it goes on."""
        if not all(wins):
            return False
        return True if len(wins) >= self.games else None


def faultless(game: Pizza, rng: Random) -> int:
    """Picks a winning bite, or else any: a learner should meet more than the longest defence."""
    return rng.choice(winning_bites(game) or game.legal)


def apprentice(game: Pizza, rng: Random) -> int:
    """Bites at random until few pizzas are left, and then without a fault."""
    counts = game.left <= APPRENTICE_COUNTS_FROM
    return faultless(game, rng) if counts else rng.choice(game.legal)
