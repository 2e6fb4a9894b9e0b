"""Whatever a player opens, a game whose clock is running is in sight, and it is their only one."""

from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from games.models import Challenge, Heartbeat, Match, Notice
from games.play import clocks, meeting, presence, records
from games.rooms.play import members, rooms
from tests.rooms.lessons import pupil, start
from tests.tables import (
    following,
    fresh,
    meet,
    move,
    offer,
    page_client,
    pair,
    play,
    resign,
    text_of,
    win_card_game,
)
from tests.views.test_presence import INVITE, SEEK


def url(record):
    return record.match.get_absolute_url()


def badge(client):
    return text_of(client.get("/waiting/"))


@pytest.fixture
def room(ann, eve):
    room = rooms.open_room(player_id=eve.pk, name="3B")
    members.join(room, player_id=ann.pk, nickname="Ann")
    pupil(room, "Zoe")
    return room


@pytest.mark.parametrize("seconds", [30, 3 * 86400])
def test_every_way_back_leads_straight_to_the_game_under_way(ann, bob, as_ann, seconds):
    link = offer(ann, "duel", seconds=seconds)
    first = game = meeting.accept(player_id=bob.pk, code=link.code)
    for winner in (0, 1) * 3:
        game = win_card_game(game, winner)
    assert (game.match.number, as_ann.get(link.get_absolute_url()).url) == (7, url(game))
    assert as_ann.get(f"{url(first)}?part=1").context["following"] == game.match.code
    assert getattr(as_ann.get(url(first)), "url", None) == (url(game) if seconds == 30 else None)


def test_a_rooms_finished_table_hears_of_the_next_round(room, ann, as_ann):
    (first,) = start(room)
    last = resign(following(resign(first, ann)), ann)
    source = as_ann.get(url(last)).context["badge"].split('data-source="')[1].split('"')[0]
    (second,) = start(room)
    assert "data-summons" in as_ann.get(source.replace("&amp;", "&")).text
    assert as_ann.get(url(last)).url == url(second)


def test_a_member_in_a_duel_sits_the_round_out_and_is_led_back(room, ann, bob, as_ann):
    duel = meet(ann, bob, "duel")
    (table,) = start(room)
    assert ann.pk not in table.player_ids
    assert as_ann.get(room.get_absolute_url()).url.startswith(url(duel))


def test_two_links_accepted_together_are_played_one_after_the_other(ann, as_ann, as_bob, eve):
    as_eve = page_client(eve)
    links = [client.post("/lobby/", INVITE).url for client in (as_bob, as_eve)]
    table, _waiting = (as_ann.post(f"{link}accept/").url for link in links)
    as_eve.get(links[1])
    assert (as_ann.get(links[1]).url, Match.objects.count()) == (table, 1)
    assert "Play now" not in badge(as_ann)
    as_ann.post(f"{table}resign/")
    assert (badge(as_ann), as_ann.get(links[1]).url == table) == ("Play now 1", False)
    assert Match.objects.count() == 2


def test_a_programs_live_challenge_cannot_be_taken_from_a_live_game(ann, bob, eve, as_ann):
    meet(ann, bob)
    answer = as_ann.post(f"{offer(eve).get_absolute_url()}accept/", follow=True)
    assert ("Your clock is running" in text_of(answer), Match.objects.count()) == (True, 1)


def test_the_badge_shows_the_most_urgent_on_every_page(room, ann, bob, as_ann, as_bob, wait):
    meet(ann, bob, "duel", seconds=3 * 86400)
    assert "Your move 1" in text_of(as_ann.get(room.get_absolute_url()))
    link = as_ann.post("/lobby/", INVITE | {"game": "duel"}).url
    wait(seconds=20)
    as_bob.post(f"{link}accept/")
    assert badge(as_ann) == "Play now 1"
    table = as_ann.get(link).url
    assert badge(as_ann) == "Your move 2"
    as_ann.post(f"{table}moves/", {"turn": 1, "action": "citizen"})
    assert (badge(as_ann), table in as_ann.get("/waiting/").text) == ("Under way 1", True)
    assert text_of(as_ann.get(f"/waiting/?at={table.split('/')[2]}")) == ""


def test_a_rematch_is_not_dealt_to_one_who_has_just_left(ann, bob, as_ann, as_bob):
    table = url(resign(meet(ann, bob), bob))
    assert "data-waits" in as_ann.post(f"{table}rematch/?part=1").text
    as_ann.get(f"{table}?part=1&left=1")
    as_bob.post(f"{table}rematch/", {"accept": Challenge.objects.last().code})
    assert (Match.objects.count(), badge(as_ann)) == (1, "Play now 1")


def test_time_in_which_only_a_heartbeat_fits_on_the_disk_is_given_back(ann, bob, wait, monkeypatch):
    def full(*arguments, **named):
        raise OperationalError("database or disk is full")

    record = play(meet(ann, bob), 1, 2)
    clocks.tick()
    with monkeypatch.context() as disk:
        disk.setattr(records, "append", full)
        disk.setattr(Notice.objects, "create", full)
        with pytest.raises(OperationalError):
            move(record, 1)
        for _ in range(60):
            wait(seconds=1)
            with pytest.raises(OperationalError):
                clocks.tick()
    clocks.tick()
    assert fresh(record).match.deadline - timezone.now() == timedelta(seconds=30)
    assert move(record, 1).match.active


def test_after_a_restart_nobody_has_left_and_there_is_time_to_reconnect(as_ann, as_bob, wait):
    table = as_bob.post(as_ann.post("/lobby/", INVITE).url + "accept/").url
    wait(seconds=119)
    as_bob.get(table), presence.store([])
    Heartbeat.objects.create(pk=1, at=timezone.now())
    wait(minutes=5)
    clocks.tick(starting=True)
    assert "lost the connection" not in text_of(as_ann.get(table))
    assert Match.objects.get().deadline == timezone.now() + clocks.TO_RECONNECT
    wait(seconds=20)
    assert "bob has lost the connection" in text_of(as_ann.get(table))


def test_the_other_games_options_keep_no_seekers_apart(as_ann, as_bob):
    as_ann.post("/lobby/", SEEK | {"game": "duel", "max_bite": 5})
    assert as_bob.post("/lobby/", SEEK | {"game": "duel"}).url.startswith("/matches/")


def test_a_seeker_is_tied_to_nobody_who_is_away(ann, bob, eve, as_ann, as_bob, wait):
    as_ann.post("/lobby/", SEEK)
    wait(seconds=20)
    as_bob.post("/lobby/", SEEK)
    assert badge(as_ann) == "Play now 1"
    page_client(eve).post("/lobby/", SEEK)
    assert set(Match.objects.get().seats.values_list("player", flat=True)) == {bob.pk, eve.pk}
    assert badge(as_ann) == ""


def test_two_who_are_listed_are_paired_when_the_absent_one_returns(as_ann, as_bob, wait):
    hers = as_ann.post("/lobby/", SEEK).url
    wait(seconds=20)
    his = as_bob.post("/lobby/", SEEK).url
    assert as_ann.get(hers).url == as_bob.get(his).url == Match.objects.get().get_absolute_url()


def test_the_rematch_of_a_pair_swaps_its_starter(ann, bob):
    first = pair(ann, bob)
    code = resign(following(resign(first, ann)), ann).match.code
    *_offer, taken = (meeting.rematch(player_id=each.pk, code=code) for each in (ann, bob))
    assert taken.match.seats.get(index=0).player_id == first.player_ids[1]


def test_a_rooms_round_takes_its_members_challenges_out_of_the_lobby(ann, bob, wait):
    room = rooms.open_room(player_id=ann.pk, name="3B")
    members.join(room, player_id=bob.pk, nickname="Bob"), pupil(room, "Zoe")
    waiting = offer(bob)
    Challenge.objects.update(in_lobby=True, needs_both=True)
    start(room)
    assert Challenge.objects.get(pk=waiting.pk).state == "cancelled"
