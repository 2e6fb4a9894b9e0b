"""The moves of a game that a debrief counts."""

from collections.abc import Iterable
from typing import NamedTuple

from games.rules import review
from games.rules.king_and_slave import CITIZEN
from games.rules.pizza import Pizza


class Judged(NamedTuple):
    seat: int
    turn: int
    # A winning bite, or the special card.
    hit: bool
    # How likely a hit is for someone who chooses at random.
    chance: float
    # Pizza alone: the pile, the bite before this one, and this one.
    left: int = 0
    last: int = 0
    bite: int = 0


def of_pizza(start: Pizza, bites: Iterable[int]) -> list[Judged]:
    """Judges each bite that was a choice in a position that could be won."""
    return [
        Judged(at.mover, at.turn, not move.blunder, move.luck, at.left, at.last, move.bite)
        for move in review.judge(start, bites)
        if move.winning and (at := move.before).has_choice
    ]


def of_cards(cards: int, turned: Iterable[tuple[int, int, str]]) -> list[Judged]:
    """
    >>> of_cards(5, [(2, 0, "king")])
    [Judged(seat=0, turn=2, hit=True, chance=0.25, left=0, last=0, bite=0)]
    """
    return [
        Judged(seat, turn, card != CITIZEN, 1 / (cards + 1 - turn)) for turn, seat, card in turned
    ]
