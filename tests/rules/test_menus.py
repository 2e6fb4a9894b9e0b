from itertools import combinations
from random import Random

import pytest

from games.rules import bots, menus, solver
from games.rules.pizza import Pizza, deal
from tests.tables import refused

MENUS = [(1, 2, *more) for count in (1, 2, 3) for more in combinations(range(3, 10), count)]


def searched(menu, most):
    """Whether the mover wins, by pizzas left and last bite. It shares no code with the product."""
    wins = {(0, last): True for last in (0, *menu)}
    for left in range(1, most + 1):
        for last in (0, *menu):
            bites = [bite for bite in menu if bite <= left and bite != last]
            # With no bite the mover is skipped, and the other eats the poison.
            wins[left, last] = not bites or any(not wins[left - bite, bite] for bite in bites)
    return wins


def test_the_solver_agrees_with_an_independent_search_on_all_63():
    assert len(MENUS) == 63
    for menu in MENUS:
        for (left, last), wins in searched(menu, 100).items():
            assert solver.solve(Pizza(left, menu[-1], last, menu=menu)).wins == wins, (menu, left)


def test_each_period_is_the_shortest_repeat_in_that_search():
    for menu in MENUS:
        wins = searched(menu, 900)
        rows = [[wins[left, last] for last in (0, *menu)] for left in range(500, 900)]
        assert menus.period(menu) == next(p for p in range(1, 200) if rows[p:] == rows[:-p]), menu


@pytest.mark.parametrize(
    ("menu", "period", "lost"),
    [
        ((1, 2, 6), 7, [12, 16, 19, 23, 26, 30, 33, 37, 40]),
        ((1, 2, 3, 5), 11, [13, 20, 24, 31, 35]),
        ((1, 2, 6, 8), 17, [12, 15, 19, 22, 29, 32, 36, 39]),
    ],
)
def test_known_patterns(menu, period, lost):
    assert (menu in menus.chefs(), menus.period(menu)) == (True, period)
    assert [pile for pile in range(11, 41) if not solver.solve(deal(pile, menu=menu)).wins] == lost


def test_every_level_plays_every_menu_to_its_end():
    rng = Random(1)
    for menu in MENUS:
        for level in bots.LEVELS.values():
            game = deal(rng.randint(11, 30), menu=menu)
            while not game.over:
                game = game.play(level(game, rng))
                assert game.last in (0, *menu)


@pytest.mark.parametrize("menu", [(1, 2), (1, 3, 4), (1, 2, 2), (1, 2, 10), (1, 2, 3, 4, 5, 6)])
def test_what_is_no_menu_is_refused(menu):
    with refused("menu_unknown"):
        deal(20, menu=menu)


def test_a_bite_off_the_menu_is_refused_and_the_classic_bites_are_no_menu():
    with refused("bite_off_menu"):
        deal(20, menu=[6, 1, 2]).play(3)
    assert deal(20, menu=[1, 2, 3]) == deal(20)
