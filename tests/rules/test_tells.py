from random import Random

import pytest

from games.rules import tells
from games.rules.king_and_slave import SIDES, deal, random_round


def simulate(reader_side, choose_round, games, rng, *, reads=True):
    """Whether the computer won each game. It learns only from the cards that were shown."""
    shown, results = [], []
    for _ in range(games):
        seen = tells.habits(shown[-200:], 5)
        computer = tells.read(seen, reader_side, rng).round if reads else random_round(5, rng)
        game, person = deal(deal(reader_side).sides[1]), choose_round()
        while not game.over:
            game = game.play(game.planned_card(0, person), game.planned_card(1, computer))
        shown.append([cards[0] for cards in game.rounds])
        results.append(game.winner == 1)
    return results


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("habit", range(1, 6))
def test_the_reader_beats_a_fixed_habit_after_ten_games(side, habit):
    for seed in range(10):
        later = simulate(side, lambda: habit, 40, Random(seed))[10:]
        assert sum(later) / len(later) >= 0.9


@pytest.mark.parametrize("side", SIDES)
def test_the_reader_beats_the_uniform_computer_against_a_taste_for_late_rounds(side):
    rng = Random(5)

    def late():
        return rng.choices(range(1, 6), weights=range(1, 6))[0]

    reader = sum(sum(simulate(side, late, 100, rng)) for _ in range(30))
    uniform = sum(sum(simulate(side, late, 100, rng, reads=False)) for _ in range(30))
    # Three standard errors of the difference, over 3,000 games each.
    assert (reader - uniform) / 3000 > 0.033


@pytest.mark.parametrize(("side", "theory"), [("king", 0.8), ("slave", 0.2)])
def test_the_reader_gains_nothing_on_a_uniform_player(side, theory):
    rng = Random(9)
    wins = sum(sum(simulate(side, lambda: rng.randint(1, 5), 100, rng)) for _ in range(40))
    assert wins / 4000 == pytest.approx(theory, abs=3 * (0.16 / 4000) ** 0.5)


def test_habits_count_only_the_rounds_that_were_reached():
    seen = tells.habits([["citizen", "king"], ["citizen"], ["king"]], 5)
    assert [(h.reached, h.played, h.held) for h in seen[:3]] == [(3, 1, 5), (1, 1, 4), (0, 0, 3)]


@pytest.mark.parametrize(
    ("held", "reached", "played", "verdict"),
    [
        (5, 9, 9, "too_few"),
        (5, 10, 9, "often"),
        (5, 50, 12, "balanced"),
        (5, 50, 0, "rarely"),
        (1, 50, 50, "forced"),
    ],
)
def test_a_tell_needs_evidence(held, reached, played, verdict):
    assert tells.Tell(6 - held, held, reached, played).verdict == verdict
