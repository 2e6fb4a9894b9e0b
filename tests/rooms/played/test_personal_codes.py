"""A code opens one member's place and games in one room, and costs nobody their games."""

import json

import pytest
from django.contrib.auth import get_user
from django.test import Client

from games import audit
from games.models import Match, SiteSettings, site_settings
from games.rooms.play import members, passes, rooms
from tests.accounts.test_accounts import sign_up
from tests.factories import GuestFactory
from tests.rooms.lessons import kept_room, play_round, points, pupil, start
from tests.tables import api_client, hotseat, page_client, text_of


@pytest.fixture(scope="module")
def played(django_db_setup, django_db_blocker):
    with kept_room(django_db_blocker) as room:
        guest = GuestFactory(nickname="Zozo")
        hotseat(guest)
        members.join(room, player_id=guest.pk, nickname="Zoe")
        pupil(room, "Tom")
        play_round(room)
        yield room.pk


@pytest.fixture
def zoe(room):
    """A guest with a game of her own, who has played a round with Tom."""
    return room.members.get(nickname="Zoe")


def with_code(member, client=None):
    client = client or Client()
    member.refresh_from_db()
    client.post("/rooms/", {"code": member.personal_code})
    return client


def history(client):
    return {
        code
        for line in client.get("/history/").context["lines"]
        for code, _result in line.games or [(line.match.id, "")]
    }


def games_in(room):
    return set(Match.objects.filter(venue=room.venue).values_list("code", flat=True))


def name_in(room, client):
    page = client.get(room.get_absolute_url())
    return page.context["member"].nickname if page.status_code == 200 else None


def test_a_host_with_the_code_gets_her_room_games_and_cannot_take_the_rest(room, zoe):
    phone = page_client(zoe.player)
    hers, snoop = history(phone), with_code(zoe)
    assert (name_in(room, snoop), history(snoop)) == ("Zoe", games_in(room))
    downloaded = snoop.get("/accounts/data.json").getvalue().decode()
    assert {match["id"] for match in json.loads(downloaded)["matches"]} == games_in(room) < hers
    assert "Zozo" not in downloaded + snoop.get("/accounts/settings/").text

    assert sign_up(snoop, "thief").status_code == 302
    assert (history(phone), name_in(room, phone), get_user(phone).is_guest) == (hers, "Zoe", True)
    snoop.post("/accounts/delete/", {"password": "tomato-basil-9"})
    assert (history(phone), name_in(room, phone)) == (hers, "Zoe")


@pytest.mark.parametrize("who", ["a guest", "an account"])
def test_whoever_opens_a_slip_stays_who_they_are(ann, bob, who):
    room = rooms.open_room(player_id=ann.pk, name="Empty")
    player = GuestFactory() if who == "a guest" else bob
    game, client = hotseat(player).match.code, page_client(player)
    members.enrol(room, ["Marco"])
    client.post(room.entrance, {"personal": room.members.get().personal_code})
    assert (name_in(room, client), history(client), get_user(client)) == (
        "Marco",
        {game},
        player.user,
    )
    assert name_in(room, with_code(room.members.get())) == "Marco"


def test_a_deleted_trial_room_changes_nothing(room, ann, zoe):
    real = rooms.open_room(player_id=ann.pk, name="The real one")
    member, phone = (
        members.join(real, player_id=zoe.player_id, nickname="Zoe"),
        page_client(zoe.player),
    )
    hers = history(phone)
    rooms.delete(room)
    assert (name_in(real, with_code(member, phone)), history(phone)) == ("Zoe", hers)


def test_in_two_hosts_rooms_she_keeps_both_on_her_first_device(room, zoe, eve):
    club, phone = rooms.open_room(player_id=eve.pk, name="Club"), page_client(zoe.player)
    phone.post(club.entrance, {"nickname": "Zed"})
    laptop = with_code(zoe)
    assert [name_in(each, phone) for each in (room, club)] == ["Zoe", "Zed"]
    assert [name_in(each, laptop) for each in (room, club)] == ["Zoe", None]
    laptop.post(club.entrance, {"personal": zoe.personal_code})
    assert name_in(club, laptop) is None


def test_the_latest_device_is_dealt_in_and_either_can_play(room, zoe):
    phone, laptop = page_client(zoe.player), with_code(zoe)
    (record,) = start(room, "duel")
    table, seat = record.match.get_absolute_url(), [s.name for s in record.seats].index("Zoe")
    assert record.seats[seat].player.user == get_user(laptop)
    assert "data-summons" in laptop.get("/rules/").text
    for device in (phone, laptop):
        assert device.get(room.get_absolute_url()).url.startswith(table)
        device.post(f"{table}moves/", {"turn": 1, "action": "citizen"})
        assert device.get(table).context["match"].moves == [(1, seat, "citizen")]
    assert history(phone) > history(laptop) == games_in(room)
    assert audit.faults() == []


def test_a_new_code_shuts_every_device_out_of_the_room_alone(room, zoe):
    phone, finder, scores = page_client(zoe.player), with_code(zoe), points(room)
    hers, lost = history(phone), zoe.personal_code
    new = {passes.replace_code(room, zoe.key, lost=lost).personal_code for _ in range(2)}
    finder.post("/rooms/", {"code": lost})
    assert (len(new), name_in(room, finder), history(finder)) == (1, None, set())
    assert (name_in(room, phone), history(phone)) == (None, hers)
    assert (name_in(room, with_code(zoe, phone)), points(room)) == ("Zoe", scores)


def test_on_a_shared_tablet_each_code_leads_to_its_own_place(room, zoe):
    tablet, tom = page_client(zoe.player), room.members.get(nickname="Tom")
    hers = history(tablet)
    assert [name_in(room, with_code(each, tablet)) for each in (tom, zoe)] == ["Tom", "Zoe"]
    assert history(tablet) == hers


def test_the_host_and_an_account_in_the_room_are_told_and_stay_logged_in(room, zoe, as_ann, bob):
    members.join(room, player_id=bob.pk, nickname="Bobby")
    for client, said in [(as_ann, "this room's host"), (page_client(bob), "in this room as Bobby")]:
        assert said in text_of(client.post("/rooms/", {"code": zoe.personal_code}))
        assert not get_user(client).is_guest


def test_without_GuestFactorys_only_a_used_code_lets_a_visitor_in(room, zoe):
    members.enrol(room, ["Marco"])
    SiteSettings.objects.create(guests=False)
    site_settings.expect(SiteSettings())
    marco = room.members.get(nickname="Marco")
    assert [name_in(room, with_code(each)) for each in (zoe, marco)] == ["Zoe", None]


def test_logging_out_warns_only_a_guest_who_would_lose_games(room, zoe):
    pages = [
        each.get(room.get_absolute_url()) for each in (page_client(zoe.player), with_code(zoe))
    ]
    assert ["logging out loses them" in page.text for page in pages] == [True, False]


def test_keeping_an_account_ends_a_code_that_no_other_device_holds(room, zoe):
    phone = page_client(zoe.player)
    sign_up(phone, "zoe")
    assert [name_in(room, each) for each in (phone, with_code(zoe))] == ["Zoe", None]
    assert zoe.personal_code[:4] not in text_of(phone.get(room.get_absolute_url()))


DEEDS = {
    "keeps an account": lambda client, room: sign_up(client, "somebody"),
    "is forgotten": lambda client, room: client.post("/accounts/delete/"),
    "leaves": lambda client, room: client.post(f"/rooms/{room.key}/leave/"),
}


@pytest.mark.parametrize("deed", DEEDS)
@pytest.mark.parametrize("first", [True, False], ids=["the first", "the second"])
def test_no_device_takes_or_ends_a_place_that_another_holds(room, zoe, deed, first):
    devices = [page_client(zoe.player), with_code(zoe)]
    DEEDS[deed](devices[not first], room)
    for other in (devices[first], with_code(zoe)):
        assert (name_in(room, other), history(other) >= games_in(room)) == ("Zoe", True)


@pytest.mark.parametrize("deed", DEEDS)
def test_what_the_next_pupil_does_on_a_shared_tablet_leaves_the_last_one_alone(room, zoe, deed):
    members.enrol(room, ["Enzo"])
    tablet = with_code(room.members.get(nickname="Enzo"), page_client(zoe.player))
    DEEDS[deed](tablet, room)
    assert name_in(room, with_code(zoe)) == "Zoe"
    assert name_in(room, tablet) == ("Enzo" if deed == "keeps an account" else None)


def test_games_left_on_a_school_computer_go_to_her_next_device_for_good(room, zoe):
    page_client(zoe.player).post("/accounts/logout/")
    phone, played = with_code(zoe), games_in(room)
    sign_up(phone, "zoe")
    assert name_in(room, with_code(zoe)) is None
    rooms.delete(room)
    assert (history(phone), audit.faults()) == (played, [])


def test_a_new_code_takes_a_game_under_way_from_the_finder_and_gives_it_to_her(room, zoe):
    phone, finder = page_client(zoe.player), with_code(zoe)
    table = start(room, "duel")[0].match.get_absolute_url()
    passes.replace_code(room, zoe.key, lost=zoe.personal_code)
    assert [finder.get(table).status_code, finder.post(f"{table}resign/").status_code] == [403] * 2
    assert with_code(zoe, phone).get(table).context["match"].dealt_to_viewer
    assert phone.get(table).context["match"].legal


def test_on_a_site_for_members_a_second_device_gets_the_table(room, zoe):
    table = start(room, "duel")[0].match.get_absolute_url()
    site_settings.expect(SiteSettings.objects.create(members_only=True))
    assert with_code(zoe).get(table).context["match"].legal


@pytest.mark.parametrize("meanwhile", ["waits", "joins under another name"])
def test_the_new_code_ends_the_logins_that_an_earlier_release_gave_for_the_old(
    room, zoe, meanwhile
):
    own, second, script = page_client(zoe.player), page_client(zoe.player), api_client(zoe.player)
    cookie, games = own.cookies["sessionid"].value, history(own)
    passes.replace_code(room, zoe.key, lost=zoe.personal_code)
    if meanwhile != "waits":
        second.post(room.entrance, {"nickname": "Mallory"})
    with_code(zoe, own)
    assert (history(own), own.cookies["sessionid"].value) == (games, cookie)
    assert zoe.personal_code[:4] in own.get(room.get_absolute_url()).text
    assert "/accounts/login/" in second.get("/history/").url
    assert script.get("/api/v1/me").status_code == 401
