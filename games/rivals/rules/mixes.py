"""A mix is the king's chance of coming in each round. The slave's best reply is the likeliest.

>>> best_reply(from_rates(even_rates()))
(1, Fraction(1, 5))
"""

from collections.abc import Sequence
from fractions import Fraction

from games.rivals.rules.court import ROUNDS


def from_weights(weights: Sequence[int]) -> list[Fraction]:
    return [Fraction(weight, sum(weights)) for weight in weights]


def from_rates(rates: Sequence[Fraction]) -> list[Fraction]:
    """Builds a mix from the chance of playing the king in each round if he is still in hand."""
    mix: list[Fraction] = []
    for rate in rates:
        mix.append((1 - sum(mix)) * rate)
    return mix


def even_rates() -> list[Fraction]:
    return [Fraction(1, held) for held in reversed(ROUNDS)]


def best_reply(mix: list[Fraction]) -> tuple[int, Fraction]:
    """Returns the slave's best round against this mix, and how often it wins."""
    return mix.index(max(mix)) + 1, max(mix)
