from functools import partial

import pytest

from games import audit
from games.models import Match
from games.models.record import Record
from games.rooms.play import attendance, members, passes, rooms, rounds
from tests.concurrency.test_races import ROUNDS, mover, race
from tests.factories import GuestFactory
from tests.rooms.lessons import pupil, pupils
from tests.tables import move

pytestmark = pytest.mark.django_db(transaction=True)


def starter(room, number):
    return partial(rounds.start, room, number=number, contest="duel", seconds_per_move=30)


def test_two_tabs_make_one_round_and_an_end_stops_even_a_game_being_dealt(room):
    pupils(room, 6)
    for number in range(1, ROUNDS + 1):
        assert race(starter(room, number), starter(room, number)) == ["ok", "ok"]
        games = [move(Record.of(match), "king", 0) for match in rounds.open_games(room)]
        assert len(games) == 3
        last_cards = [mover(game, "citizen", 1) for game in games]
        assert race(partial(rounds.end, room, number), *last_cards, attendance.store)[0] == "ok"
        assert not Match.objects.filter(status="active").exists()
    assert audit.faults() == []


def test_a_member_removed_at_the_start_is_left_at_no_table(room):
    pupils(room, 3)
    for number in range(1, ROUNDS + 1):
        leaver = pupil(room, "Leaver")
        assert race(starter(room, number), partial(members.remove, room, leaver.key)) == ["ok"] * 2
        assert not leaver.player.seats.filter(result="open").exists()
        assert not leaver.player.seats.filter(name="Leaver").exists()
        rounds.end(room, number)


def test_one_nickname_and_one_slip_go_to_one_guest(room):
    assert sorted(race(*[partial(pupil, room, "Zoe")] * 3)) == ["nickname_taken"] * 2 + ["ok"]
    members.enrol(room, ["Ada"])
    slip, guests = room.members.get(nickname="Ada"), [GuestFactory().pk for _ in range(3)]
    assert race(*(partial(passes.use_code, slip, player_id=pk) for pk in guests)) == ["ok"] * 3
    slip.refresh_from_db()
    assert (slip.player_id in guests, slip.passes.count()) == (True, 3)


def test_a_room_deleted_at_the_start_leaves_no_game_open(ann):
    for _ in range(ROUNDS):
        room = rooms.open_room(player_id=ann.pk, name="Brief")
        pupils(room, 4)
        assert race(partial(rooms.delete, room), starter(room, 1))[0] == "ok"
        assert not Match.objects.filter(status="active").exists()
