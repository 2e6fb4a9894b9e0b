from collections import Counter
from hashlib import sha256
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules import betting, duel, fairness
from games.rules.king_and_slave import HAND_SIZES, SIDES, deal, random_round
from tests.tables import refused


@pytest.mark.parametrize(
    ("king_plays", "slave_plays", "winner"),
    [
        ("citizen", "citizen", None),
        ("king", "citizen", 0),
        ("citizen", "slave", 0),
        ("king", "slave", 1),
    ],
)
def test_who_beats_whom(king_plays, slave_plays, winner):
    assert deal("king").play(king_plays, slave_plays).winner == winner


def test_hands():
    assert deal("king").hand(1) == ("slave", *["citizen"] * 4)
    assert deal("king", 4).hand(0) == ("king", *["citizen"] * 3)


def test_only_a_card_in_hand_can_be_played():
    game = deal("king", 4)
    with refused("card_not_held"):
        game.play("slave", "citizen")
    for _ in range(3):
        game = game.play("citizen", "citizen")
    with refused("no_citizens"):
        game.play("citizen", "slave")
    with refused("game_over"):
        game.play("king", "slave").play("citizen", "citizen")


@given(st.sampled_from(SIDES), st.sampled_from(HAND_SIZES), st.randoms(use_true_random=True))
def test_random_play_keeps_the_invariants(side, cards, rng):
    game = deal(side, cards)
    while not game.over:
        assert len(game.hand(0)) == len(game.hand(1)) == cards - len(game.rounds)
        game = game.play(rng.choice(game.hand(0)), rng.choice(game.hand(1)))
    assert len(game.rounds) <= cards
    assert set(game.rounds[:-1]) <= {("citizen", "citizen")}
    assert (game.sides[game.winner] == "slave") == ("citizen" not in game.rounds[-1])


@pytest.mark.parametrize("cards", HAND_SIZES)
def test_the_computers_round_is_uniform(cards):
    rng, deals = Random(3), 50_000
    counts = Counter(random_round(cards, rng) for _ in range(deals))
    assert sorted(counts) == list(range(1, cards + 1))
    chi_square = sum((n - deals / cards) ** 2 / (deals / cards) for n in counts.values())
    assert chi_square < 16.27  # p = 0.001 at three degrees of freedom


def test_payouts_include_the_stake():
    assert (
        100_000 - 30_000 + betting.payout(30_000, betting.MULTIPLIER["slave"], won=True) == 370_000
    )
    assert betting.payout(100, betting.MULTIPLIER["king"], won=True) == 200
    assert betting.payout(100, betting.MULTIPLIER["king"], won=False) == 0


def test_both_bets_favour_the_player():
    assert [betting.expected_gain(side, 1000, betting.MULTIPLIER[side], 5) for side in SIDES] == [
        600,
        1000,
    ]
    assert [betting.expected_gain(side, 1000, betting.MULTIPLIER[side], 4) for side in SIDES] == [
        500,
        1500,
    ]


@pytest.mark.parametrize(
    ("stake", "code"),
    [
        (0, "stake_too_small"),
        (150, "amount_unit"),
        (-100, "amount_negative"),
        (1100, "stake_over_purse"),
    ],
)
def test_stakes(stake, code):
    with refused(code):
        betting.check_stake(stake, purse=1000)


def test_a_duel_goes_to_whoever_wins_a_whole_pair():
    assert not duel.over([0, 1, 1])
    assert not duel.over([0, 1, 1, 0])
    assert (duel.over([0, 1, 1, 1]), duel.winner([0, 1, 1, 1])) == (True, 1)
    assert (duel.over([0, 1] * 6), duel.winner([0, 1] * 6)) == (True, None)
    assert duel.winner([0, 1] * 5 + [0, 0]) == 0


def test_a_commitment_is_the_hash_of_a_fresh_nonce_and_the_round():
    rng = Random(1)
    secret = fairness.seal(3, rng)
    nonce, sealed = secret.split(":")
    assert (len(bytes.fromhex(nonce)), sealed) == (32, "3")
    assert fairness.commitment(secret) == sha256(secret.encode()).hexdigest()
    assert fairness.commitment(f"{nonce}:4") != fairness.commitment(secret)
    assert fairness.seal(3, rng) != secret
