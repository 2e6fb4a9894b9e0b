"""Poisoned Pizza, solved from its rules."""

from functools import cache
from typing import NamedTuple

from games.rules.pizza import Pizza


class Outlook(NamedTuple):
    """Whether the player to move wins, and in how many turns, when both play their best."""

    wins: bool
    turns: int


def solve(game: Pizza) -> Outlook:
    return _solve(game.left, game.max_bite, game.last, game.menu)


@cache
def _solve(left: int, max_bite: int, last: int, menu: tuple[int, ...]) -> Outlook:
    game = Pizza(left, max_bite, last, menu=menu)
    if game.over:
        return Outlook(wins=True, turns=0)
    return max((_after(game, bite) for bite in game.legal), key=_merit)


def _after(game: Pizza, bite: int) -> Outlook:
    reply = solve(game.play(bite))
    return Outlook(not reply.wins, reply.turns + 1)


def _merit(outlook: Outlook) -> tuple[bool, int]:
    """Ranks a quick win first, and a slow loss over a quick one, since the opponent may slip."""
    return outlook.wins, -outlook.turns if outlook.wins else outlook.turns


def winning_bites(game: Pizza) -> tuple[int, ...]:
    return tuple(bite for bite in game.legal if _after(game, bite).wins)


def best_bites(game: Pizza) -> tuple[int, ...]:
    return tuple(bite for bite in game.legal if _after(game, bite) == solve(game))


def best_line(game: Pizza) -> tuple[int, ...]:
    """The rest of the game when both play their best."""
    line = []
    while not game.over:
        line.append(best_bites(game)[0])
        game = game.play(line[-1])
    return tuple(line)
