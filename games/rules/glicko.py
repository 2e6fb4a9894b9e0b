"""Glicko-2, following the steps of Mark Glickman's description of the system."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import exp, hypot, log, pi, sqrt

START_RATING = 1500.0
START_DEVIATION = 350.0
START_VOLATILITY = 0.06
TAU = 0.5
PROVISIONAL_ABOVE = 110
_SCALE = 173.7178
_TOLERANCE = 1e-6


@dataclass(frozen=True, slots=True)
class Strength:
    rating: float = START_RATING
    deviation: float = START_DEVIATION
    volatility: float = START_VOLATILITY

    @property
    def provisional(self) -> bool:
        return self.deviation > PROVISIONAL_ABOVE


def after_absence(player: Strength, periods: float) -> Strength:
    grown = hypot(player.deviation, player.volatility * _SCALE * sqrt(max(periods, 0)))
    return replace(player, deviation=min(grown, START_DEVIATION))


def rate(player: Strength, results: Sequence[tuple[Strength, float]]) -> Strength:
    """Returns the new strength. `results` pairs each opponent with a score of 1, 0.5 or 0."""
    terms = [(_weight(rival), _expected(player, rival), score) for rival, score in results]
    variance = 1 / sum(weight**2 * chance * (1 - chance) for weight, chance, _ in terms)
    surprise = sum(weight * (score - chance) for weight, chance, score in terms)
    volatility = _new_volatility(player, variance, variance * surprise)
    phi = 1 / sqrt(1 / ((player.deviation / _SCALE) ** 2 + volatility**2) + 1 / variance)
    rating = player.rating + _SCALE * phi**2 * surprise
    return Strength(rating, min(_SCALE * phi, START_DEVIATION), volatility)


def _weight(rival: Strength) -> float:
    return 1 / sqrt(1 + 3 * (rival.deviation / _SCALE / pi) ** 2)


def _expected(player: Strength, rival: Strength) -> float:
    return 1 / (1 + exp(-_weight(rival) * (player.rating - rival.rating) / _SCALE))


def _new_volatility(player: Strength, variance: float, delta: float) -> float:
    spread = (player.deviation / _SCALE) ** 2 + variance
    start = log(player.volatility**2)

    def slope(x: float) -> float:
        pull = exp(x) * (delta**2 - spread - exp(x)) / (2 * (spread + exp(x)) ** 2)
        return pull - (x - start) / TAU**2

    end = log(delta**2 - spread) if delta**2 > spread else start - TAU
    while delta**2 <= spread and slope(end) < 0:
        end -= TAU
    return exp(_illinois_root(slope, start, end) / 2)


def _illinois_root(f: Callable[[float], float], a: float, b: float) -> float:
    at_a, at_b = f(a), f(b)
    while abs(b - a) > _TOLERANCE:
        c = a + (a - b) * at_a / (at_b - at_a)
        at_c = f(c)
        a, at_a = (b, at_b) if at_c * at_b <= 0 else (a, at_a / 2)
        b, at_b = c, at_c
    return a
