"""The ladder's rules and the lessons' mathematics, against figures that were worked out apart."""

from collections import Counter
from fractions import Fraction
from math import exp, log, sqrt
from random import Random
from statistics import median

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.models import Seat
from games.models.characters import Cue
from games.rivals import ladder
from games.rivals.lessons import LESSONS
from games.rivals.rules import mixes
from games.rivals.rules.blame import Cause, TrialBet, blame
from games.rivals.rules.court import AFTER_END, AFTER_KING, FAVOURITE, ROUNDS, Habit, Seen
from games.rivals.rules.growth import Wager
from games.rules.pizza import Pizza
from games.rules.solver import best_bites
from tests.rivals import simulated
from tests.sites import ROOT
from tests.tables import refused

TRIALS = 1000


@pytest.mark.parametrize(
    ("diner", "percentages"),
    [
        ("has the method", (100, 100, 100)),
        ("leaves 2, 6, 10 on any menu", (100, 100, 0.3)),
        ("guesses", (3.6, 0.03, 0.3)),
    ],
)
@pytest.mark.drill
@pytest.mark.no_cover
def test_simulated_players_in_the_kitchen(diner, percentages):
    found = [simulated.kitchen_rate(rival, diner) for rival in simulated.KITCHEN[:3]]
    # Each is the cube of one game's rate, which 6,000 games give to about two points.
    for rate, expected in zip(found, percentages, strict=True):
        one_game = (expected / 100) ** (1 / 3)
        assert (rate / 100) ** (1 / 3) == pytest.approx(one_game, abs=0.025 * (one_game < 1))


@pytest.mark.parametrize(
    ("courtier", "percentages"),
    [
        ("watches, then stakes half", (98, 97, 97, 84)),
        ("watches, then goes all in", (79, 78, 78, 58)),
        ("looks only for a favourite round", (98, 0, 18, 34)),
        ("always plays round 1, for half", (19, 0, 19, 13)),
        ("guesses, all in", (5, 4, 5, 5)),
    ],
)
@pytest.mark.drill
@pytest.mark.no_cover
def test_simulated_players_at_court(courtier, percentages):
    for court, expected in zip(simulated.COURT[:4], percentages, strict=True):
        # Three standard errors, and the rounding.
        slack = 3 * sqrt(expected * (100 - expected) * (1 / TRIALS + 1 / 3000)) + 0.5
        assert simulated.court_rate(court, courtier, TRIALS) == pytest.approx(expected, abs=slack)


def test_the_apprentice_bites_at_random_until_five_are_left():
    rng, bites = Random(1), ladder.rules_of("apprentice").strategy
    assert {bites(Pizza(7), rng) for _ in range(50)} == {1, 2, 3}
    assert {bites(Pizza(5), rng) for _ in range(50)} == set(best_bites(Pizza(5))) == {3}


@pytest.mark.parametrize(
    ("habit", "last", "named"),
    [
        (Habit(FAVOURITE, 3), None, 3),
        (Habit(AFTER_KING, 1), None, None),
        (Habit(AFTER_KING, 1), Seen(5, 2), 1),
        (Habit(AFTER_END, 0), Seen(5, 2), 2),
        (Habit(AFTER_END, 4), Seen(5, 2), 1),
    ],
)
def test_a_habit_names_a_round(habit, last, named):
    assert habit.round_after(last) == named


def test_a_rival_follows_a_habit_as_often_as_it_says_and_else_is_even():
    rng, habit = Random(1), Habit(AFTER_KING, 2)
    followed = Counter(
        ladder.rules_of("jester").draw_round(habit, Seen(1, 1), rng) for _ in range(10_000)
    )
    first = Counter(ladder.rules_of("jester").draw_round(habit, None, rng) for _ in range(10_000))
    assert [followed[r] for r in ROUNDS] == pytest.approx([400, 400, 8400, 400, 400], abs=110)
    assert [first[r] for r in ROUNDS] == pytest.approx([2000] * 5, abs=120)


@given(st.sampled_from(simulated.COURT), st.data())
def test_the_largest_stake_is_the_purse_or_the_least_that_reaches_the_target(court, data):
    purse = 100 * data.draw(st.integers(1, court.target // 100 - 1))
    most = court.most(purse)
    assert most % 100 == 0 < most <= purse
    assert purse + 4 * (most - 100) < court.target
    assert most == purse or purse + 4 * most >= court.target
    court.check_stake(most, purse)
    with refused("stake_over_purse" if most == purse else "stake_past_target"):
        court.check_stake(most + 100, purse)


def _bets(*games):
    """Each game is the king's round, the slave's and the stake."""
    purse, bets = ladder.rules_of("guard").purse, []
    for king, slave, stake in games:
        shown = slave if slave <= king else None
        bets.append(TrialBet(Seen(king, min(king, slave)), shown, False, stake, purse))
        purse += stake * (5 * bets[-1].won - 1)
    return bets


def _left_of(court, bets):
    return court.purse + sum(bet.stake * (5 * bet.won - 1) for bet in bets)


WATCHED = [(3, 5, 100)] * 4


@pytest.mark.parametrize(
    ("games", "cause", "game"),
    [
        ([(3, 1, 10_000)], Cause.TOO_EARLY, 1),
        ([*WATCHED, (3, 2, 5000), (3, 4, 4600)], Cause.MISREAD, 5),
        # Whatever the king did, the slave was played before the habit's round.
        ([*WATCHED, (1, 1, 100), (5, 2, 10_000)], Cause.MISREAD, 6),
        ([*WATCHED, (1, 3, 9600)], Cause.ALL_IN, 5),
        ([*WATCHED, (1, 3, 4800), (5, 3, 2400)], Cause.UNLUCKY, 5),
        # Winning that one game would not have been enough.
        ([*WATCHED, (1, 3, 2500), *[(3, 3, 2500)] * 7], Cause.TIMID, 0),
        ([*WATCHED, (3, 3, 4800), (1, 3, 2500)], Cause.LEFT, 0),
        ([*WATCHED, *[(3, 3, 4000)] * 6, (4, 3, 23_600), (1, 3, 20_000)], Cause.UNLUCKY, 11),
        # Seven games watched in another round cost 700. The broken habit cost the rest.
        (
            [*[(3, 1, 100)] * 7, *[(3, 3, 9300)] * 3, (1, 3, 19_800), (5, 3, 24_800)],
            Cause.UNLUCKY,
            12,
        ),
        # The largest stake that was allowed is never too careful.
        ([*WATCHED, *[(3, 3, 9000)] * 5, *[(3, 3, 100)] * 2, (1, 3, 2400)], Cause.UNLUCKY, 12),
        ([*WATCHED, *[(3, 3, 100)] * 6, (4, 3, 12_000)], Cause.UNLUCKY, 11),
        # Every game so far had said round 5.
        ([*[(5, 1, 100)] * 4, (3, 5, 4800)], Cause.UNLUCKY, 5),
        ([*WATCHED, *[(3, 3, 100)] * 8], Cause.TIMID, 0),
        (
            [*WATCHED, *[(3, 3, s) for s in (100,) * 4 + (11_200, 28_000, 7700)], (1, 3, 300)],
            Cause.UNLUCKY,
            12,
        ),
        # A win would have reached only 29,200.
        ([*WATCHED, *[(3, 3, 100)] * 7, (1, 3, 4200)], Cause.TIMID, 0),
        ([(3, 1, 100)] * 12, Cause.TIMID, 0),
        ([*WATCHED, *[(3, 1, 1000)] * 8], Cause.MISREAD, 5),
        (WATCHED, Cause.LEFT, 0),
        ([], Cause.LEFT, 0),
    ],
)
def test_a_lost_trial_is_blamed_on_what_cost_most(games, cause, game):
    bets = _bets(*games)
    assert blame(
        ladder.rules_of("guard"),
        Habit(FAVOURITE, 3),
        bets,
        _left_of(ladder.rules_of("guard"), bets),
    ) == (
        cause,
        game,
    )


def test_a_purse_that_staff_emptied_is_not_blamed_on_the_games_watched():
    assert blame(ladder.rules_of("guard"), Habit(FAVOURITE, 3), _bets(*WATCHED), 0) == (
        Cause.LEFT,
        0,
    )


@pytest.mark.parametrize(
    ("courtier", "causes", "share"),
    [
        ("watches, then stakes half", [Cause.UNLUCKY], 0.8),
        # A stake that is just enough for the target may be less than all.
        ("watches, then goes all in", [Cause.ALL_IN, Cause.UNLUCKY], 0.8),
        # One in five loses most on a broken habit, which no reading would have won.
        ("looks only for a favourite round", [Cause.MISREAD, Cause.UNLUCKY], 0.75),
    ],
)
@pytest.mark.drill
@pytest.mark.no_cover
def test_each_kind_of_player_is_told_their_own_fault(courtier, causes, share):
    rng = Random(1)
    trials = [simulated.court_trial(ladder.rules_of("king"), courtier, rng) for _ in range(300)]
    told = Counter(
        blame(ladder.rules_of("king"), h, bets, _left_of(ladder.rules_of("king"), bets)).cause
        for won, h, bets in trials
        if not won
    )
    assert set(told) == set(causes)
    assert told[causes[0]] > share * told.total()


@given(st.lists(st.integers(0, 9), min_size=5, max_size=5).filter(any))
def test_only_an_even_mix_holds_the_slave_to_one_in_five(weights):
    _round, chance = mixes.best_reply(mixes.from_weights(weights))
    assert (chance == Fraction(1, 5)) == (len(set(weights)) == 1)
    assert chance >= Fraction(1, 5)


def test_the_even_mix_at_the_table():
    assert list(map(str, mixes.even_rates())) == ["1/5", "1/4", "1/3", "1/2", "1"]


@pytest.mark.parametrize(
    ("chance", "pays", "back", "best", "growth"),
    [
        ("4/5", 2, 1.6, "3/5", 21.3),
        ("1/5", 10, 2.0, "1/9", 4.5),
        ("3/4", 2, 1.5, "1/2", 14.0),
        ("1/4", 10, 2.5, "1/6", 9.7),
        ("1/5", 5, 1.0, "0", 0),
        ("21/25", 5, 4.2, "4/5", 158.0),
    ],
)
def test_the_best_share_of_each_bet(chance, pays, back, best, growth):
    wager = Wager(Fraction(chance), pays)
    share, p = wager.best_share, wager.chance
    typical = exp(p * log(1 + share * (pays - 1)) + (1 - p) * log(1 - share))
    assert (float(wager.back), str(share), round(100 * (typical - 1), 1)) == (back, best, growth)


def test_all_in_goes_bust_and_the_best_share_has_the_best_median():
    wager, shares = Wager(Fraction(4, 5), 2), [Fraction(n, 10) for n in range(11)]
    assert max(shares, key=lambda share: median(wager.simulated(share, 30))) == wager.best_share
    assert sum(money > 0 for money in wager.simulated(Fraction(1), 30)) <= 2


@pytest.mark.parametrize("rival", ladder.RIVALS.values(), ids=ladder.RIVALS)
def test_a_rivals_entry_is_complete(rival):
    faces = (ROOT / "config/static/faces.svg").read_text()
    last_words = {Cue.WON, Cue.WAS_TOPPLED if rival.is_at_court else Cue.LOST}
    assert f'<symbol id="{rival.code}"' in faces
    assert len(rival.code) <= Seat._meta.get_field("bot").max_length
    assert rival.lesson in LESSONS
    assert set(rival.lines) >= {Cue.START, Cue.GOES_ON, Cue.FEW_LEFT, *last_words}
