"""Works out how far a number of wins can stray by chance alone."""

from itertools import accumulate
from math import exp, lgamma, log


def of_each_count(games: int, chance: float) -> list[float]:
    def ways(wins: int) -> float:
        return lgamma(games + 1) - lgamma(wins + 1) - lgamma(games - wins + 1)

    return [
        exp(ways(wins) + wins * log(chance) + (games - wins) * log(1 - chance))
        for wins in range(games + 1)
    ]


def band(chances: list[float], share: float) -> tuple[int, int]:
    """Returns the ends of the middle range of counts that has at least `share` of the chance."""
    tail = (1 - share) / 2
    low, high = (sum(total <= tail for total in accumulate(c)) for c in (chances, chances[::-1]))
    return low, len(chances) - 1 - high
