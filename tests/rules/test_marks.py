from random import Random

import pytest

from games.rules import marks
from games.rules.pizza import LARGEST_PILE, MAX_BITES, MENUS, SKIP, Pizza, deal
from games.rules.solver import solve, winning_bites

EVERY_TABLE = sorted({*MENUS, *(Pizza(0, bite).bites for bite in MAX_BITES)})


def position(bites, left, last):
    return Pizza(left, bites[-1], last, menu=bites)


@pytest.mark.parametrize(
    ("bites", "first_twenty"),
    [
        ((1, 2, 3), "X X . . 3 X 1 . 3 X 1 . 3 X 1 . 3 X 1 ."),
        ((1, 2, 6), "X X . 2 X . . 6 X 1 . X 1 . 6 X 1 . X 1"),
        ((1, 2, 3, 5), "X X . . 3 5 5 3 X 1 . . X . 2 3 2 5 . X"),
    ],
)
def test_the_first_marks(bites, first_twenty):
    signs = {marks.SKULL: "X", marks.NO_MARK: "."}
    assert " ".join(signs.get(mark, mark) for mark in marks.solved(bites, 20)) == first_twenty


def test_the_marks_agree_with_the_solver_on_every_menu_and_house_rule():
    assert len(EVERY_TABLE) == 63 + 1
    for bites in EVERY_TABLE:
        solved = marks.solved(bites, LARGEST_PILE)
        for left in range(2, LARGEST_PILE + 1):
            for last in (SKIP, *bites):
                game = position(bites, left, last)
                assert solve(game).wins != (marks.on(solved, left) in (marks.SKULL, str(last)))
                assert marks.good_bites(game.legal, solved, left) == winning_bites(game)


def test_whoever_follows_the_marks_beats_any_play():
    rng = Random(32)
    for bites in EVERY_TABLE:
        game = position(bites, deal(rng.randint(11, LARGEST_PILE)).left, SKIP)
        solved = marks.solved(bites, game.left)
        seat = int(solved[-1] == marks.SKULL)
        while not game.over:
            by_the_marks = game.mover == seat and game.has_choice
            good = marks.good_bites(game.legal, solved, game.left)
            game = game.play(rng.choice(good if by_the_marks else game.legal))
        assert game.winner == seat
