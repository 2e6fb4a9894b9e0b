from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.models import Heartbeat, Match, RatingChange, Series
from games.play import clocks, transaction
from tests.tables import fresh, meet, move, pair, play, refused, resign, win_card_game


@pytest.fixture
def wait(time_machine):
    time_machine.move_to(timezone.now(), tick=False)

    def wait(seconds, *, server_up=True):
        for _ in range(seconds):
            time_machine.shift(timedelta(seconds=1))
            if server_up:
                clocks.tick()

    return wait


def outcome(record):
    match = fresh(record).match
    return match.status, match.winner, match.ending


def test_the_late_player_loses_with_nobody_watching(ann, bob, wait):
    record = play(meet(ann, bob), 1, 2)
    wait(29)
    assert outcome(record)[0] == "active"
    wait(1)
    assert outcome(record) == ("finished", 1, "timeout")
    assert RatingChange.objects.count() == 2


def test_each_move_gets_the_full_time(ann, bob, wait):
    record = meet(ann, bob)
    for bite in (1, 2, 1):
        wait(25)
        move(record, bite)
    assert outcome(record)[0] == "active"


def test_a_timeout_found_during_a_move_is_kept(ann, bob, wait):
    record = play(meet(ann, bob), 1, 2)
    wait(31, server_up=False)
    with refused("time_ran_out"):
        move(record, 1)
    assert (outcome(record), len(fresh(record).steps)) == (("finished", 1, "timeout"), 2)


def test_a_resignation_after_the_opponents_deadline_is_too_late_to_lose(ann, bob, wait):
    record = play(meet(ann, bob), 1, 2)
    wait(31, server_up=False)
    with refused("game_over"):
        resign(record, record.seats[1].player)
    assert outcome(record) == ("finished", 1, "timeout")


@pytest.mark.parametrize("bites", [(), (1,)])
def test_a_player_who_never_moved_aborts_the_game(ann, bob, wait, bites):
    record = play(pair(ann, bob), *bites)
    wait(30)
    assert (outcome(record), RatingChange.objects.count()) == (("aborted", None, "no_show"), 0)


def test_both_late_aborts_the_duel(ann, bob, wait):
    record = win_card_game(meet(ann, bob, "duel"), 0)
    wait(33)
    assert outcome(record) == ("aborted", None, "both_late")
    assert (Series.objects.get().status, RatingChange.objects.count()) == ("aborted", 0)


def test_in_a_duel_only_the_late_player_loses_and_loses_it_all(ann, bob, wait):
    record = win_card_game(meet(ann, bob, "duel"), 0)
    wait(20)
    move(record, "citizen", seat=1)
    wait(13)
    assert (outcome(record), Series.objects.get().winner) == (("finished", 1, "timeout"), 1)


def test_time_while_the_server_was_down_is_given_back(ann, bob, wait):
    record = play(meet(ann, bob), 1, 2)
    wait(20)
    wait(600, server_up=False)
    clocks.tick(starting=True)
    assert fresh(record).match.deadline - timezone.now() == timedelta(seconds=10)
    wait(10)
    assert outcome(record) == ("finished", 1, "timeout")


def test_a_move_that_beats_the_clock_thread_after_a_sleep_still_counts(ann, bob, wait):
    record = play(meet(ann, bob), 1, 2)
    wait(5)
    wait(600, server_up=False)
    assert move(record, 1).match.active


def test_a_quiet_spell_gives_a_new_game_no_extra_time(ann, bob, wait):
    first = pair(ann, bob)
    wait(2)
    resign(first, ann)
    wait(100)
    record = pair(ann, bob)
    wait(30)
    assert outcome(record)[0] == "aborted"


def seconds_left(record):
    return (fresh(record).match.deadline - timezone.now()).total_seconds()


def test_giving_time_back_takes_no_more_queries_for_more_games(ann, bob, wait):
    def game_of(seconds):
        record = meet(ann, bob)
        deadline = timezone.now() + timedelta(seconds=seconds)
        Match.objects.filter(pk=record.match.pk).update(seconds_per_move=seconds, deadline=deadline)
        return record

    def queries_after_an_outage():
        wait(10)
        wait(4, server_up=False)
        with CaptureQueriesContext(connection) as queries:
            clocks.tick(starting=True)
        return len(queries)

    first = game_of(3 * 24 * 3600)
    for_one = queries_after_an_outage()
    others = [game_of(100 + number) for number in range(12)]
    assert queries_after_an_outage() == for_one
    assert seconds_left(first) == 3 * 24 * 3600 - 20
    assert [seconds_left(record) for record in others] == list(range(90, 102))


def test_pages_hear_of_time_given_back(ann, bob, wait, monkeypatch):
    record, told = play(meet(ann, bob), 1, 2), []
    wait(5)
    wait(60, server_up=False)
    monkeypatch.setattr(transaction, "publish", told.extend)
    clocks.tick()
    code, version = record.match.code, fresh(record).match.version
    assert version == record.match.version + 1
    assert set(told) == {
        f"match:{code}={version}",
        *(f"player:{p.pk}@{code}={version}" for p in (ann, bob)),
    }


def test_a_slow_giving_back_is_not_the_next_outage(ann, bob, wait, monkeypatch):
    record, give_back = play(meet(ann, bob), 1, 2), clocks.give_back

    def slowly(*args, **named):
        give_back(*args, **named)
        wait(5, server_up=False)

    monkeypatch.setattr(clocks, "give_back", slowly)
    wait(10)
    wait(4, server_up=False)
    for _ in range(3):
        clocks.tick()
    assert fresh(record).match.version == record.match.version + 1


@pytest.mark.parametrize("ticks_before_the_stop", [0, 20])
def test_downtime_after_the_clock_stepped_back_is_given_back(
    ann, bob, wait, time_machine, ticks_before_the_stop
):
    first = meet(ann, bob)
    wait(2)
    resign(first, ann)
    time_machine.shift(-timedelta(hours=1))
    wait(1)
    record = play(meet(ann, bob), 1, 2)
    wait(ticks_before_the_stop)
    wait(600, server_up=False)
    clocks.tick(starting=True)
    assert seconds_left(record) == 30 - ticks_before_the_stop


def test_a_clock_that_steps_back_leaves_a_full_turn_at_most(ann, bob, wait, time_machine):
    record = play(meet(ann, bob), 1, 2)
    wait(20)
    time_machine.shift(-timedelta(hours=1))
    clocks.tick()
    assert seconds_left(record) == 30
    wait(30)
    assert outcome(record) == ("finished", 1, "timeout")


def test_a_stop_before_any_heartbeat_is_charged_to_nobody(ann, bob, wait):
    record = play(meet(ann, bob), 1, 2)
    wait(600, server_up=False)
    assert not Heartbeat.objects.exists()
    clocks.tick(starting=True)
    assert seconds_left(record) == 30


def test_a_sleep_just_after_the_sites_first_deal_is_charged_to_nobody(ann, bob, wait):
    clocks.tick(starting=True)
    record = play(meet(ann, bob), 1, 2)
    wait(600, server_up=False)
    clocks.tick()
    assert seconds_left(record) == 30


def test_the_heartbeat_rests_while_no_clock_runs(db, wait):
    clocks.tick(starting=True)
    started = timezone.now()
    wait(10)
    assert Heartbeat.objects.get().at == started


def test_the_heartbeats_rest_is_no_outage_for_a_game_just_dealt(ann, bob, wait):
    clocks.tick(starting=True)
    wait(60)
    record = meet(ann, bob)
    wait(2, server_up=False)
    clocks.tick()
    assert (fresh(record).match.version, seconds_left(record)) == (record.match.version, 28)
