from datetime import timedelta

import pytest

from games.models import Challenge, Series
from games.play import challenges, matches, meeting
from games.queries import lobby
from tests.tables import fresh, meet, move, offer, play, refused, resign, win_card_game


def accept(player, challenge):
    return meeting.accept(player_id=player.pk, code=challenge.code)


def test_one_other_player_can_accept(ann, bob, eve):
    challenge = offer(ann, max_bite=5)
    with refused("own_challenge"):
        accept(ann, challenge)
    record = accept(bob, challenge)
    assert (record.match.max_bite, accept(bob, challenge).match) == (5, record.match)
    with refused("challenge_taken"):
        accept(eve, challenge)
    with refused("challenge_started"):
        challenges.withdraw(player_id=ann.pk, code=challenge.code)


def test_a_named_challenge_is_for_that_player(ann, bob, eve):
    challenge = offer(ann, target_id=bob.pk)
    with refused("challenge_not_yours"):
        accept(eve, challenge)
    with refused("challenge_not_yours"):
        challenges.withdraw(player_id=eve.pk, code=challenge.code)
    assert challenges.withdraw(player_id=bob.pk, code=challenge.code).state == "declined"
    with refused("challenge_closed"):
        accept(bob, challenge)
    with refused("challenge_yourself"):
        offer(ann, target_id=ann.pk)


def test_challenges_expire_and_are_capped(ann, bob, time_machine):
    made = [offer(ann, in_lobby=True) for _ in range(10)]
    with refused("too_many_challenges"):
        offer(ann)
    time_machine.move_to(made[-1].created_at + timedelta(minutes=31))
    assert lobby.open_to(bob.pk) == []
    with refused("challenge_closed"):
        accept(bob, made[0])
    challenges.expire()
    assert Challenge.objects.filter(state="expired").count() == 10
    assert offer(ann).open


@pytest.mark.parametrize("seconds", [4, 14 * 86400 + 1])
def test_the_clock_is_5_seconds_to_14_days(ann, seconds):
    with refused("clock_range"):
        offer(ann, seconds=seconds)


def test_a_block_works_both_ways_until_it_is_lifted(ann, bob):
    pending, public = offer(bob, target_id=ann.pk), offer(bob, in_lobby=True)
    challenges.set_block(player_id=ann.pk, other_id=bob.pk, blocked=True)
    assert (lobby.challenge(pending.code).state, lobby.open_to(ann.pk)) == ("declined", [])
    with refused("challenge_blocked"):
        offer(bob, target_id=ann.pk)
    with refused("challenge_blocked"):
        accept(bob, offer(ann))
    challenges.set_block(player_id=ann.pk, other_id=bob.pk, blocked=False)
    assert accept(ann, public).match.active


def test_the_starter_is_drawn_and_a_rematch_swaps_it(ann, bob):
    games = [meet(ann, bob) for _ in range(12)]
    assert {game.seat_of(ann.pk) for game in games} == {0, 1}
    first = games[0]
    with refused("no_rematch"):
        meeting.rematch(player_id=ann.pk, code=first.match.code)
    for game in games:
        resign(game, ann)
    for _ in range(2):
        assert meeting.rematch(player_id=ann.pk, code=first.match.code).match is None
    second = meeting.rematch(player_id=bob.pk, code=first.match.code).match
    assert [seat.player_id for seat in second.seats.order_by("-index")] == first.player_ids


def test_a_duel_swaps_sides_and_ends_on_a_whole_pair(ann, bob):
    record = meet(ann, bob, "duel")
    for winner in (0, 1, 1, 1):
        assert Series.objects.get().status == "active"
        previous, record = record, win_card_game(record, winner)
        assert record.match == previous.match or record.seats[0].side == previous.seats[1].side
    assert (Series.objects.get().status, Series.objects.get().winner) == ("finished", 1)
    assert ann.ledger.count() == bob.ledger.count() == 1


def test_a_duel_is_drawn_after_six_pairs(ann, bob):
    record = meet(ann, bob, "duel")
    for winner in (0, 1) * 6:
        record = win_card_game(record, winner)
    assert (record.match.number, Series.objects.get().winner) == (12, None)
    assert list(ann.rating_changes.values_list("score", "rating_after")) == [(0.5, 1500)]


def test_resigning_loses_the_whole_duel(ann, bob):
    record = meet(ann, bob, "duel")
    resign(win_card_game(record, record.seat_of(ann.pk)), ann)
    assert Series.objects.get().winner == record.seat_of(bob.pk)


@pytest.mark.parametrize("moves", [[], [1]])
def test_resigning_before_both_have_moved_aborts_the_game(ann, bob, moves):
    code = play(meet(ann, bob, rated=False), *moves).match.code
    for _ in range(2):
        assert matches.resign(player_id=ann.pk, code=code).match.status == "aborted"
    assert not ann.ratings.exists()


def test_a_card_cannot_be_changed_once_it_is_down(ann, bob):
    record = move(meet(ann, bob, "duel"), "citizen", seat=0)
    with refused("stale_turn"):
        move(record, record.seats[0].side, seat=0)
    assert len(fresh(record).steps) == 1
