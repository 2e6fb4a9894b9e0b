from functools import reduce
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules import bots, solver
from games.rules.pizza import MAX_BITES, Pizza, deal, random_pile
from tests.tables import refused


def test_random_piles_are_11_to_30():
    rng = Random(1)
    assert {random_pile(rng) for _ in range(2000)} == set(range(11, 31))


@pytest.mark.parametrize("pile", [10, 101, 0, -5])
def test_a_chosen_pile_is_11_to_100(pile):
    with refused("pile_size"):
        deal(pile)


@pytest.mark.parametrize("max_bite", [2, 7])
def test_the_largest_bite_is_3_to_6(max_bite):
    with refused("max_bite"):
        deal(20, max_bite)


def test_eating_the_poison_loses():
    assert reduce(Pizza.play, [1, 3, 2, 1, 3, 2], deal(12)).winner == 0


def test_leaving_one_after_a_one_skips_the_opponent():
    game = reduce(Pizza.play, [1, 3, 2, 1, 3, 1], deal(12))
    assert (game.over, game.forced) == (False, (0, 1))
    assert game.play(0).play(1).winner == 0


def test_two_left_after_a_two_loses_by_the_skip():
    game = Pizza(2, last=2)
    assert game.legal == (1,)
    assert game.play(1).play(0).play(1).winner == 1


def test_two_left_after_a_one_loses_without_a_skip():
    game = Pizza(2, last=1)
    assert game.legal == (2,)
    assert game.play(2).winner == 1


def test_a_certain_loss_is_not_yet_the_end():
    game = Pizza(1, last=2)
    assert (game.over, game.forced, game.legal) == (False, (), (1,))


@pytest.mark.parametrize(
    ("game", "bite", "code"),
    [
        (Pizza(9, last=2), 2, "bite_repeated"),
        (Pizza(2, last=1), 3, "bite_too_big"),
        (Pizza(9), 0, "no_passing"),
        (Pizza(9), 4, "bite_size"),
        (Pizza(9), -1, "bite_size"),
        (Pizza(0), 1, "game_over"),
    ],
)
def test_illegal_bites_name_their_rule(game, bite, code):
    with refused(code):
        game.play(bite)


@given(st.integers(11, 100), st.sampled_from(MAX_BITES), st.randoms(use_true_random=True))
def test_random_play_keeps_the_invariants(pile, max_bite, rng):
    game, bites = deal(pile, max_bite), []
    while not game.over:
        assert (0 in game.legal) == (game.left == 1 and game.last == 1)
        bites.append(rng.choice(game.legal))
        game = game.play(bites[-1])
    assert sum(bites) == pile
    assert max(bites) <= max_bite
    assert all(one != other for one, other in pairwise(bites))
    assert 0 not in bites[:-2]
    assert game.winner != (len(bites) - 1) % 2


def test_the_solver_gives_the_published_pattern():
    for left in range(1, 101):
        for last in range(4):
            lost = (
                (left == 1 and last != 1)
                or left % 4 == 2
                or (left % 4 == 1 and left >= 5 and last == 3)
                or (left % 4 == 3 and left >= 7 and last == 1)
            )
            assert solver.solve(Pizza(left, last=last)).wins != lost, (left, last)
    assert sum(solver.solve(deal(pile)).wins for pile in range(11, 31)) == 15


@pytest.mark.parametrize(
    ("max_bite", "lost", "period"),
    [(4, [12, 17, 22, 27, 32, 37], 5), (5, [15, 21, 28, 34], 13), (6, [16, 23, 30, 37], 28)],
)
def test_house_rules_lose_at_the_published_piles(max_bite, lost, period):
    wins = {pile: solver.solve(deal(pile, max_bite)).wins for pile in range(11, 101)}
    assert [pile for pile in range(11, 41) if not wins[pile]] == lost
    assert all(wins[pile] == wins[pile + period] for pile in range(11, 101 - period))


def positions(max_bite):
    return [Pizza(left, max_bite, last) for left in range(1, 41) for last in range(max_bite + 1)]


@pytest.mark.parametrize("max_bite", MAX_BITES)
def test_easy_never_poisons_itself_by_choice(max_bite):
    rng = Random(1)
    for game in positions(max_bite):
        safe = {b for b in game.legal if b < game.left and (game.left, b) != (2, 1)}
        assert {bots.easy(game, rng) for _ in range(80)} == (safe or set(game.legal))


def test_medium_sees_only_the_endgame():
    rng = Random(1)
    assert {bots.medium(Pizza(7), rng) for _ in range(50)} == {1}
    assert {bots.medium(Pizza(23), rng) for _ in range(50)} == {1, 2, 3}


@pytest.mark.parametrize("max_bite", MAX_BITES)
def test_perfect_wins_every_won_game_and_prolongs_a_lost_one(max_bite):
    rng = Random(1)
    for game in positions(max_bite):
        after = solver.solve(game.play(bots.perfect(game, rng)))
        if solver.solve(game).wins:
            assert not after.wins
        else:
            assert after.turns == max(solver.solve(game.play(b)).turns for b in game.legal)
