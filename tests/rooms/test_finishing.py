"""A lesson has an end, and until then nobody is left out or left uninformed."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Match, SiteSettings, site_settings
from games.rooms.play import members, passes, rooms, rounds
from tests.factories import GuestFactory
from tests.rooms.lessons import pupil, start
from tests.tables import following, meet, page_client, resign, text_of

OVER, WAIT = "The lesson is over.", "Wait for the host"


def short_round(room):
    start(room)
    rounds.end(room, room.rounds.count())


def press(host, room, button, **fields):
    return host.post(f"/rooms/{room.key}/{button}/", fields, follow=True)


def told(client, room):
    """Returns what the page says comes next, and whether it keeps the screen on."""
    page = client.get(room.get_absolute_url())
    return [words for words in (OVER, WAIT) if words in text_of(page)], "data-awake" in page.text


def test_finish_shows_the_standings_and_lets_the_phones_go(room, zoe, as_zoe, as_ann):
    tom = room.members.get(nickname="Tom").player
    resign(following(resign(*start(room), tom)), tom)
    press(as_ann, room, "show", slide="classic-1")
    assert told(as_zoe, room) == ([WAIT], True)
    state = as_zoe.get(room.get_absolute_url()).context["state"]
    for _tap in range(2):
        wall = press(as_ann, room, "finish")
        assert ("Final standings" in wall.text, 'id="finish"' in wall.text) == (True, False)
    phone = as_zoe.get(room.get_absolute_url(), {"part": 1, "state": state})
    assert (phone.context["points"], phone.context["rank"]) == (2, 1)
    latecomer = page_client(pupil(room, "Late").player)
    assert told(as_zoe, room) == told(latecomer, room) == ([OVER], False)
    press(as_ann, room, "show", slide="classic-1")
    assert told(as_zoe, room) == ([OVER], False)


@pytest.mark.parametrize("how", ["a round", "the code", "next week"])
def test_a_finished_lesson_is_taken_up_again(room, as_zoe, as_ann, time_machine, how):
    short_round(room)
    rooms.finish(room)
    if how == "a round":
        short_round(room)
    elif how == "the code":
        press(as_ann, room, "show", slide="code")
    else:
        time_machine.move_to(timezone.now() + timedelta(days=7))
    assert told(as_zoe, room) == ([WAIT], True)
    assert 'id="finish"' in as_ann.get(room.get_absolute_url()).text


def test_finish_is_refused_before_the_first_round_and_during_one(room, as_zoe, as_ann):
    assert "No round has been played yet." in text_of(press(as_ann, room, "finish"))
    start(room)
    assert "A round is still being played." in text_of(press(as_ann, room, "finish"))
    assert rounds.open_games(room).exists()
    rounds.end(room, 1)
    assert told(as_zoe, room) == ([WAIT], True)


def test_the_wall_names_exactly_those_whom_start_leaves_out(room, zoe, as_ann, bob):
    assert "Would be left out" not in as_ann.get(room.get_absolute_url()).text
    members.enrol(room, [f"Absent {letter}" for letter in "ABCDEFG"])
    room.members.filter(pk=zoe.pk).update(seen_at=timezone.now() - timedelta(seconds=61))
    meet(pupil(room, "Busy").player, bob, rated=False)
    wall = as_ann.get(room.get_absolute_url())
    assert wall.context["left_out"][:3] == ["Busy", "Zoe", "Absent A"]
    assert "Absent F and 1 more" in text_of(wall)
    assert {seat.name for table in start(room) for seat in table.seats} == {"Tom", ""}


@pytest.mark.parametrize("contest", ["pizza", "duel"])
def test_a_new_nickname_reaches_the_rivals_table_without_a_move(room, zoe, as_zoe, contest):
    (table,) = start(room, contest)
    page = as_zoe.get(table.match.get_absolute_url())
    assert "Tom" not in re.search("<title>(.*?)</title>", page.text, re.S)[1]
    members.rename(room, room.members.get(nickname="Tom").key, "Thomas")
    assert Match.objects.get().deadline == table.match.deadline
    assert "Thomas" in as_zoe.get(page.context["live"].source).text


def test_a_renamed_member_is_told_until_their_second_round(room, zoe, as_zoe):
    def is_told(client):
        return "nickname has been changed" in client.get(room.get_absolute_url()).text

    members.rename(room, zoe.key, "Zoe")
    said = [is_told(as_zoe)]
    members.rename(room, zoe.key, "Zelda")
    for _round in range(2):
        said.append(is_told(as_zoe))
        short_round(room)
    assert [*said, is_told(as_zoe)] == [False, True, True, False]

    members.enrol(room, ["Mraco"])
    marco, guest = room.members.get(nickname="Mraco"), GuestFactory()
    members.rename(room, marco.key, "Marco")
    passes.use_code(marco, player_id=guest.pk)
    assert not is_told(page_client(guest))


@pytest.mark.parametrize("guests", [True, False])
def test_unused_slips_warn_when_the_site_takes_no_guests(room, zoe, as_ann, guests):
    members.enrol(room, ["Marco"])
    site_settings.expect(SiteSettings.objects.create(guests=guests))
    every, used = (as_ann.get(f"/rooms/{room.key}/slips/{q}") for q in ("", f"?member={zoe.key}"))
    for warning in ("takes no new guests", "Log in to play."):
        assert (every.text.count(warning), used.text.count(warning)) == (int(not guests), 0)


@pytest.mark.parametrize("how", ["removed", "left", "deleted"])
def test_only_those_still_in_a_room_are_offered_the_way_back(room, zoe, as_zoe, as_ann, how):
    table = start(room)[0].match.get_absolute_url()
    tom = page_client(room.members.get(nickname="Tom").player)
    if how == "deleted":
        rooms.delete(room)
    else:
        members.remove(room, zoe.key, by_host=how == "removed")
    for path in (table, f"{table}review/"):
        offered = ["Back to the room" in each.get(path).text for each in (as_zoe, tom)]
        assert offered == [False, how != "deleted"]
    assert ("Back to the room" in as_ann.get(table).text) == (how != "deleted")
