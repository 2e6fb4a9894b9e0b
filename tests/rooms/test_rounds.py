import re
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from games import audit
from games.models import Heartbeat, Match, Rating, Standing
from games.play import clocks, matches, meeting, presence, voiding
from games.rooms.models import Place
from games.rooms.play import attendance, members, rounds
from games.rooms.queries import roster, tables
from tests.rooms.lessons import play_game, play_round, points, points_at, pupil, pupils, start
from tests.tables import (
    following,
    fresh,
    move,
    page_client,
    play_best,
    refused,
    text_of,
    win_card_game,
)


def run_out(time_machine, seconds=61):
    time_machine.move_to(timezone.now() + timedelta(seconds=seconds))
    Heartbeat.objects.update_or_create(pk=1, defaults={"at": timezone.now()})
    clocks.tick()


def test_all_tables_get_one_deal_and_each_player_starts_once(room):
    pupils(room, 6)
    first = start(room, menu=True)
    second = [following(play_best(record)) for record in first]
    assert len({(r.match.pile, r.match.menu) for r in (*first, *second)}) == 1
    assert first[0].match.menu
    assert [r.player_ids for r in second] == [r.player_ids[::-1] for r in first]
    for record in second:
        play_best(record)
    assert (set(points(room).values()), tables.latest(room).active) == ({1}, False)


@pytest.mark.parametrize(
    ("winning_sides", "scored"),
    [((0, 0), [1, 1]), ((1, 1), [4, 4]), ((0, 1), [5, 0]), ((1, 0), [0, 5])],
)
def test_cards_are_one_pair_and_the_slave_scores_four(room, winning_sides, scored):
    pupils(room, 2)
    (first,) = start(room, "duel")
    second = win_card_game(first, winning_sides[0])
    assert [seat.side for seat in second.seats] == ["king", "slave"]
    last = win_card_game(second, winning_sides[1])
    assert (last.match.number, last.match.active) == (2, False)
    assert (points_at(room, first), audit.faults()) == (scored, [])


def test_a_card_table_leaves_the_word_round_to_the_room(room):
    zoe, _ = pupils(room, 2)
    (game,) = start(room, "duel")
    said = text_of(page_client(zoe.player).get(game.match.get_absolute_url()))
    assert ("Card 1 of 5" in said, "Round 1 of 5" in said) == (True, False)


@pytest.mark.parametrize("contest", ["pizza", "duel"])
def test_the_odd_one_plays_both_sides_against_the_computer_and_nothing_is_rated(room, bob, contest):
    members.join(room, player_id=bob.pk, nickname="Bob")
    for seed in range(6):
        play_round(room, contest, seed)
    assert [seat.index for seat in bob.seats.order_by("index")] == [0] * 6 + [1] * 6
    assert points(room)["Bob"] == sum(
        4 if seat.side == "slave" else 1 for seat in bob.seats.filter(result="won")
    )
    assert points(room)["Bob"] > 0
    boards = list(Standing.objects.filter(player=bob).values_list("board", "value"))
    assert (boards, Rating.objects.count(), audit.faults()) == ([("balance", 100_000)], 0, [])


@pytest.mark.parametrize(("contest", "scored"), [("pizza", [0, 2]), ("duel", [0, 5])])
def test_whoever_never_moves_forfeits_both_games(room, time_machine, contest, scored):
    pupils(room, 2)
    (record,) = start(room, contest)
    if contest == "duel":
        move(record, "citizen", 1)
    else:
        attendance.hear(record.player_ids[1], room.key)
        attendance.store()
        presence.store([])
    run_out(time_machine)
    assert (points_at(room, record), following(record), audit.faults()) == (scored, None, [])


@pytest.mark.parametrize("contest", ["pizza", "duel"])
def test_the_computer_is_never_late_and_two_who_are_gone_score_nothing(room, time_machine, contest):
    pupils(room, 3)
    dealt = start(room, contest)
    run_out(time_machine)
    assert sorted(fresh(record).match.ending for record in dealt) == ["both_late", "timeout"]
    assert (set(points(room).values()), audit.faults()) == ({0}, [])


def test_resigning_at_once_loses_one_game_and_calls_nothing_off(room):
    pupils(room, 2)
    (record,) = start(room)
    matches.resign(player_id=record.player_ids[0], code=record.match.code)
    assert (points_at(room, record), following(record).match.active) == ([0, 1], True)


def test_removing_a_member_frees_the_rival_with_the_points(room):
    pupils(room, 2)
    (record,) = start(room)
    leaver = room.members.get(player=record.player_ids[0])
    for _ in range(2):
        members.remove(room, leaver.key)
    assert (points_at(room, record), tables.latest(room).active) == ([None, 2], False)
    assert (str(fresh(record).seats[0]), audit.faults()) == ("Former member", [])


def test_ending_early_keeps_finished_games_and_scores_nothing_else(room):
    pupils(room, 4)
    ahead, behind = start(room)
    play_best(ahead)
    for _ in range(2):
        rounds.end(room, 1)
    assert (sorted(points_at(room, ahead)), points_at(room, behind)) == ([0, 1], [0, 0])
    assert (Match.objects.filter(status="active").count(), audit.faults()) == (0, [])
    start(room)
    rounds.end(room, 1)
    assert tables.latest(room).active
    with refused("no_such_round"):
        rounds.end(room, 3)


def test_a_repeated_number_changes_nothing_and_others_are_refused(room):
    with refused("nobody_present"):
        start(room)
    pupils(room, 2)
    for contest in ("pizza", "duel"):
        rounds.start(room, number=1, contest=contest, seconds_per_move=30)
    assert [match.game for match in Match.objects.all()] == ["pizza"]
    with refused("round_under_way"):
        start(room)
    with refused("future_round"):
        rounds.start(room, number=3, contest="pizza", seconds_per_move=30)
    with refused("pizza_only"):
        start(room, "duel", menu=True)


def test_the_absent_keep_their_points_and_a_latecomer_plays_next(room, time_machine):
    stays, goes = pupils(room, 2)
    (record,) = start(room)
    late = pupil(room, "Late")
    assert roster.game_of(late) is None
    play_best(following(play_best(record)))
    time_machine.move_to(timezone.now() + timedelta(seconds=61))
    attendance.hear(stays.player_id, room.key)
    attendance.hear(late.player_id)
    attendance.hear(goes.player_id, "anotherroom")
    (record,) = start(room)
    assert set(record.player_ids) == {stays.player_id, late.player_id}
    assert [(s.points, s.present) for s in roster.standings(room) if s.pk == goes.pk] == [
        (1, False)
    ]


def test_four_members_meet_each_other_before_any_repeat(room):
    pupils(room, 4)
    for seed in range(3):
        play_round(room, seed=seed)
    met = {frozenset(m.seats.values_list("player", flat=True)) for m in Match.objects.all()}
    assert (len(met), len({played.pile for played in room.rounds.all()})) == (6, 3)


def test_voiding_takes_the_points_back_and_there_is_no_rematch(room):
    pupils(room, 2)
    last = play_game(following(play_game(start(room)[0], Random(1))), Random(1))
    with refused("no_rematch"):
        meeting.rematch(player_id=last.player_ids[0], code=last.match.code)
    assert sum(points(room).values()) == 2
    voiding.void(code=last.match.code, reason="Swapped phones")
    assert (sum(points(room).values()), audit.faults()) == (0, [])


def test_the_audit_checks_the_points(room):
    pupils(room, 2)
    play_round(room)
    Place.objects.filter(index=0).update(points=9)
    (fault,) = audit.faults()
    assert "round 1" in fault
    assert "has 9 points" in fault


@pytest.mark.parametrize(("second_winner", "level"), [(0, True), (1, False)])
def test_there_is_no_podium_while_all_are_level(room, ann, second_winner, level):
    member, _rival = pupils(room, 2)
    win_card_game(win_card_game(start(room, "duel")[0], 0), second_winner)
    wall = page_client(ann).get(room.get_absolute_url()).text
    assert ("Everyone is level" in wall, 'class="step-1"' in wall) == (level, not level)
    phone = page_client(member.player).get(room.get_absolute_url()).text
    assert ('id="leaders"' in phone, 'id="rank"' in phone) == (not level, not level)
    assert ("Everyone is level" in phone) == level


def test_the_wall_names_who_is_to_move_and_who_is_idle(room, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    pupils(room, 2)
    second = move(following(play_best(start(room, seconds=60)[0])), 2)
    time_machine.move_to(timezone.now() + timedelta(seconds=27))
    (table,) = tables.tables(room.rounds.get())
    assert [s.nickname for s in table.sitters if s.to_move] == [second.seats[1].name]
    assert (table.game_number, table.left, table.idle_seconds) == (2, second.match.pile - 2, 25)


def test_a_members_figures_say_why_a_round_was_cut_short(room, time_machine):
    def told():
        pages = (page_client(each.player).get(room.get_absolute_url()) for each in two)
        return sorted(text_of(page).partition("Your figures")[2] for page in pages)

    two = pupils(room, 2)
    play_round(room)
    assert not any("ran out" in text or "host ended" in text for text in told())
    move(*start(room), 1)
    run_out(time_machine)
    late = ["You ran out of time, and so lose the second" in text for text in told()]
    spared = [bool(re.search(r"2 points Pupil \d ran out of time", text)) for text in told()]
    assert (sorted(late), spared) == ([False, True], [not each for each in late])
    start(room)
    rounds.end(room, 3)
    assert all("0 points The host ended the round." in text for text in told())
