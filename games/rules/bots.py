"""The computer's three levels at Poisoned Pizza."""

from collections.abc import Callable
from random import Random

from games.rules.pizza import Pizza
from games.rules.solver import best_bites


def poisons_mover(game: Pizza, bite: int) -> bool:
    """Says whether this bite eats the poison, or skips the opponent, which comes to the same."""
    after = game.play(bite)
    return after.over or bool(after.forced)


def easy(game: Pizza, rng: Random) -> int:
    safe = [bite for bite in game.legal if not poisons_mover(game, bite)]
    return rng.choice(safe or game.legal)


def medium(game: Pizza, rng: Random) -> int:
    in_endgame = game.left <= 2 * game.max_bite + 2
    return perfect(game, rng) if in_endgame else easy(game, rng)


def perfect(game: Pizza, rng: Random) -> int:
    return rng.choice(best_bites(game))


Strategy = Callable[[Pizza, Random], int]
LEVELS: dict[str, Strategy] = {"easy": easy, "medium": medium, "perfect": perfect}
# Every computer that bites, by its seat's code. A feature adds its own.
STRATEGIES = dict(LEVELS)
