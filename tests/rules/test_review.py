from functools import cache
from random import Random

import pytest

from games.rules import review
from games.rules.pizza import MAX_BITES, deal


@cache
def brute_force(left, last, most):
    """The winning bites, from the wording of the rules and none of the product's code."""
    if (left, last) == (1, 1):
        return (0,)
    allowed = [bite for bite in range(1, most + 1) if bite != last and bite < left]
    return tuple(bite for bite in allowed if not brute_force(left - bite, bite, most))


@pytest.mark.parametrize("max_bite", MAX_BITES)
def test_reviews_agree_with_brute_force(max_bite):
    rng = Random(max_bite)
    for pile in range(11, 101):
        game, bites = deal(pile, max_bite), []
        while not game.over:
            bites.append(rng.choice(game.legal))
            game = game.play(bites[-1])
        left, last = pile, 0
        for judged, bite in zip(review.judge(deal(pile, max_bite), bites), bites, strict=True):
            winning = brute_force(left, last, max_bite)
            assert judged.winning == winning
            assert judged.blunder == (bool(winning) and bite not in winning)
            left, last = left - bite, bite


def test_the_example_game_turns_where_it_should():
    moves = review.judge(deal(12), [1, 3, 2, 1, 3, 2])
    assert [move.blunder for move in moves] == [False, False, False, False, False, False]
    assert review.accuracy(moves, 1) == (0, 0, 0)
    moves = review.judge(deal(11), [2, 3, 1, 3, 2])
    assert [move.leader_after for move in moves] == [1, 1, 1, 1, 1]
    assert review.last_blunder(moves, 0).before.turn == 1
    assert review.last_blunder(moves, 1) is None
    assert review.accuracy(moves, 0) == (0, 1, 1 / 3)
