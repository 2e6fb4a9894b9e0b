"""What staking one share of the money again and again comes to, without table limit or refill.

>>> Wager(Fraction(4, 5), 2).best_share, Wager(Fraction(1, 5), 5).best_share
(Fraction(3, 5), Fraction(0, 1))
"""

from fractions import Fraction
from functools import cache
from random import Random
from typing import NamedTuple

PLAYERS = 200


class Wager(NamedTuple):
    chance: Fraction
    # What a win pays for each won staked, stake included.
    pays: int

    @property
    def back(self) -> Fraction:
        return self.chance * self.pays

    @property
    def best_share(self) -> Fraction:
        """The share that grows the money fastest in the long run."""
        return max((self.back - 1) / (self.pays - 1), Fraction(0))

    def simulated(self, share: Fraction, games: int) -> list[float]:
        """Returns what each simulated player ends with for each ₩1 at the start, poorest first.

        The players have the same luck with every share, so that shares can be compared.
        """
        won, lost = float(1 + share * (self.pays - 1)), float(1 - share)
        return [won**wins * lost ** (games - wins) for wins in _wins(self.chance, games)]


@cache
def _wins(chance: Fraction, games: int) -> list[int]:
    rng = Random(games)
    return sorted(sum(rng.random() < chance for _ in range(games)) for _ in range(PLAYERS))
