"""A member's first clock starts when they see their table, or after 30 seconds at the latest."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games import audit
from games.models.record import Record
from games.play import clocks, matches
from games.rooms.play import rounds
from games.rooms.queries import tables
from tests.rooms.lessons import pupil, pupils, start
from tests.tables import following, fresh, move, page_client


@pytest.fixture(autouse=True)
def wait(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    return lambda seconds: time_machine.shift(timedelta(seconds=seconds))


def come(record, seat, query="?part=1"):
    page_client(record.seats[seat].player).get(record.match.get_absolute_url() + query)
    return seconds_left(record)


def seconds_left(record):
    return round((fresh(record).match.deadline - timezone.now()).total_seconds())


def test_the_clock_waits_for_the_first_to_move_and_a_reload_buys_nothing(room, wait):
    pupils(room, 2)
    (record,) = start(room, seconds=20)
    wait(5)
    assert come(record, 1) == 45
    assert [come(record, 0, unseen) for unseen in ("", "?part=1&unseen=1")] == [45, 45]
    wait(12)
    assert come(record, 0) == 20
    wait(10)
    assert (come(record, 0), come(record, 1), audit.faults()) == (10, 10, [])


def test_a_quick_first_bite_does_not_start_the_clock_of_a_rival_on_the_way(room, wait):
    pupils(room, 2)
    (record,) = start(room, seconds=20)
    come(record, 0)
    wait(2)
    assert seconds_left(move(fresh(record), 1, 0)) == 48
    wait(15)
    assert come(record, 1) == 20


def test_the_clock_of_the_cards_waits_for_both(room, wait):
    pupils(room, 2)
    (record,) = start(room, "duel", seconds=20)
    assert come(record, 1) == 50
    wait(20)
    assert come(record, 0) == 20


def test_coming_late_adds_nothing_to_the_bound(room, wait):
    pupils(room, 2)
    (record,) = start(room, seconds=20)
    wait(40)
    assert come(record, 0) == 10


def test_an_arrival_counts_that_comes_while_the_rival_moves(room, monkeypatch):
    pupils(room, 2)
    (record,) = start(room, seconds=20)
    come(record, 0)
    seen = fresh(record)
    come(record, 1)
    reads = [fresh(record), fresh(record), seen]
    monkeypatch.setattr(Record, "find", lambda code: reads.pop())
    moved = matches.move(player_id=record.player_ids[0], code=record.match.code, turn=1, action=1)
    assert moved.match.deadline - timezone.now() == timedelta(seconds=20)


def test_the_second_game_waits_too_for_one_who_missed_the_first(room, wait):
    pupils(room, 2)
    (first,) = start(room, seconds=20)
    come(first, 0)
    second = following(matches.resign(player_id=first.player_ids[0], code=first.match.code))
    wait(20)
    assert ([seat.on_the_way for seat in second.seats], come(second, 0)) == ([True, False], 20)


def test_an_outage_uses_up_none_of_the_way(room, wait):
    pupils(room, 2)
    (record,) = start(room, seconds=20)
    clocks.tick()
    wait(40)
    clocks.tick(starting=True)
    assert seconds_left(record) == 50
    wait(10)
    assert come(record, 0) == 20


def test_the_wall_counts_an_absence_from_the_deal(room, wait):
    pupils(room, 4)
    absent, present = start(room, seconds=20)
    come(absent, 1)
    wait(7)
    come(present, 0)
    wait(4)
    assert [table.idle_seconds for table in tables.tables(room.rounds.get())] == [10, 0]


def test_a_script_has_the_plain_clock_once_it_has_moved(room):
    pupils(room, 2)
    (record,) = start(room, seconds=20)
    assert seconds_left(move(move(record, 1, 0), 2, 1)) == 20


def test_the_odd_one_out_has_the_same_time_whoever_starts(room):
    pupils(room, 1)
    starters = set()
    while len(starters) < 2:
        (record,) = start(room, seconds=20)
        starters.add(record.computer_seat)
        assert (seconds_left(record), come(record, 1 - record.computer_seat)) == (50, 20)
        rounds.end(room, room.rounds.count())


def test_a_larger_room_is_dealt_in_no_more_statements(room):
    def statements():
        with CaptureQueriesContext(connection) as made:
            number = room.rounds.count() + 1
            rounds.start(room, number=number, contest="duel", seconds_per_move=30)
        count = len(made)
        rounds.end(room, number)
        return count

    pupils(room, 2)
    statements()
    few = statements()
    for number in range(20):
        pupil(room, f"Newcomer {number}")
    assert statements() == few
