import json
import re
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from games import audit
from games.models import Match, Player
from games.models.live import LIVE_CLOCK
from games.play import pizza, players
from games.rooms.models import Room
from games.rooms.play import members, passes, rooms
from tests.factories import GuestFactory, PlayerFactory, UserFactory
from tests.rooms.lessons import kept_room, play_round, pupil, pupils, start
from tests.tables import api_client, call, move, page_client, text_of


@pytest.fixture(scope="module")
def played(django_db_setup, django_db_blocker):
    with kept_room(django_db_blocker) as room:
        pupil(room, "Zelda")
        members.join(room, player_id=PlayerFactory(username="bob").pk, nickname="Bobby")
        play_round(room)
        start(room, seconds=LIVE_CLOCK)
        yield room.pk


@pytest.fixture
def bob(room):
    return Player.objects.get(user__username="bob")


@pytest.fixture
def zelda(room):
    """She has played one round with Bob, and they are in a second."""
    return room.members.get(nickname="Zelda")


def everything_stored():
    with connection.cursor() as cursor:
        rows = []
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {table}")
            rows += cursor.fetchall()
    return str(rows).casefold()


def test_outsiders_and_staff_see_nothing_on_the_site(room, zelda, bob, eve, client, as_staff):
    done, under_way = Match.objects.first().code, Match.objects.last().code
    copy = pizza.retry(player_id=bob.pk, code=done, turn=3).match.code
    closed = [
        f"/matches/{code}/{end}" for code in (done, under_way) for end in ("", "watch/", "review/")
    ]
    closed += [
        f"/rooms/{room.key}/{end}" for end in ("", "members/", "slips/", "results/", "results.csv")
    ]
    public = ["/lobby/", "/leaderboard/", "/players/bob/", f"/matches/{copy}/", room.entrance]
    for visitor in (client, page_client(eve), as_staff):
        assert {visitor.get(path).status_code for path in closed} <= {302, 403}
        for path in (*closed, *public):
            page = visitor.get(path, follow=True).text
            assert ("Zelda" in page, "Bobby" in page) == (False, False), path
        assert under_way not in visitor.get("/lobby/", follow=True).text
    assert "No results here yet" in text_of(page_client(eve).get("/players/bob/"))
    assert page_client(eve).post(f"/matches/{done}/retry/", {"turn": 3}).status_code == 403
    for path in (f"/matches/{done}", f"/matches/{done}/review", f"/rooms/{room.key}"):
        assert api_client(eve).get(f"/api/v1{path}").status_code == 403
        assert client.get(f"/api/v1{path}").status_code in (401, 403)


def test_the_host_and_members_watch_and_staff_see_it_in_the_admin(room, zelda, as_ann, as_staff):
    under_way = Match.objects.last()
    for visitor in (as_ann, page_client(pupil(room, "Late").player)):
        page = visitor.get(under_way.get_absolute_url())
        assert ("Zelda" in page.text, "/watch/" in page.text) == (True, False)
    for path in (f"/admin/rooms/room/{room.pk}/change/", "/admin/games/match/?q=zelda"):
        page = as_staff.get(path).text
        assert ("Zelda" in page, zelda.personal_code in page, room.code in page) == (
            True,
            False,
            False,
        )
    assert as_staff.get("/admin/rooms/room/?code__startswith=B").status_code == 400


def test_a_member_cannot_do_what_the_host_does(room, zelda):
    client = page_client(zelda.player)
    for end in (
        "start/",
        "end/",
        "finish/",
        "show/",
        "members/",
        f"members/{zelda.key}/",
        "settings/",
        "slips/",
    ):
        assert client.post(f"/rooms/{room.key}/{end}", {"number": 2}).status_code == 403


def test_the_wall_shows_no_card_code_or_verdict_during_a_round(ann, as_ann, time_machine):
    room = rooms.open_room(player_id=ann.pk, name="Empty")
    time_machine.move_to(timezone.now(), tick=False)
    everyone = pupils(room, 2)
    play_round(room)
    as_ann.post(f"/rooms/{room.key}/show/", {"slide": "classic-5"})
    record = move(start(room, "duel")[0], "king", 0)
    wall = f"{room.get_absolute_url()}?part=1"
    with_king = as_ann.post(f"/rooms/{room.key}/show/?part=1", {"slide": "classic-5"}).text
    record.match.moves.update(action="citizen")
    assert as_ann.get(wall).text == with_king
    assert "scene-tables" in with_king
    assert [m for m in everyone if m.personal_code[:4] in with_king] == []


def test_deleting_a_room_in_mid_round_takes_every_nickname(room, zelda, bob, as_ann):
    members.rename(room, zelda.key, "Zeldina")
    assert "Zeldina" in text_of(page_client(bob).get("/history/?name=zeldi"))
    as_ann.post(f"/rooms/{room.key}/settings/", {"delete": "yes"})
    stored = everything_stored()
    assert [name for name in ("zelda", "zeldina", "bobby", "maths 3b") if name in stored] == []
    assert (Match.objects.filter(status="active").count(), audit.faults()) == (0, [])
    assert page_client(bob).get(Match.objects.first().get_absolute_url()).status_code == 200
    assert "no longer exists" in text_of(page_client(bob).get(room.get_absolute_url(), follow=True))


def test_closing_an_account_takes_its_nickname_and_its_rooms(room, zelda, ann, bob):
    exported = json.loads(page_client(bob).get("/accounts/data.json").getvalue())
    assert [row["nickname"] for row in exported["rooms"]] == ["Bobby"]
    assert "Maths 3B" in text_of(page_client(bob).get("/accounts/delete/"))
    players.close_account(player_id=bob.pk)
    assert ("bobby" in everything_stored(), audit.faults()) == (False, [])
    players.close_account(player_id=ann.pk)
    assert page_client(zelda.player).get(room.get_absolute_url()).url == "/rooms/"
    rooms.prune()
    assert "zelda" not in everything_stored()


def test_a_script_plays_a_round_through_the_api(ann_api, client, eve, time_machine):
    room = call(ann_api, "/rooms", {"name": "Bots"}).json()
    path, joining = f"/rooms/{room['id']}", {"code": f" {room['code'].lower()} ", "nickname": "One"}
    joined = call(client, "/rooms/join", joining).json()
    assert call(client, "/rooms/join", joining).json()["code"] == "nickname_taken"
    client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {joined['token']}"
    assert call(client, "/rooms/join", joining).json() == joined
    second = call(api_client(eve), "/rooms/join", joining | {"nickname": "Two"}).json()["member"]

    time_machine.move_to(timezone.now() + timedelta(seconds=61))
    client.get("/api/v1/me")
    terms = {"number": 1, "game": "pizza", "seconds_per_move": 30, "menu": [1, 2, 6]}
    assert call(client, f"{path}/rounds", terms).status_code == 403
    started = call(ann_api, f"{path}/rounds", terms).json()
    assert call(ann_api, f"{path}/rounds", terms).json() == started
    match = client.get(f"/api/v1{path}").json()["match"]
    assert started["round"]["tables"] == [{"members": [joined["member"], None], "match": match}]
    assert [member["present"] for member in started["members"]] == [True, False]
    assert client.get(f"/api/v1/matches/{match}").json()["bites"] == [1, 2, 6]

    assert call(ann_api, f"{path}/rounds/1/end").json()["round"]["status"] == "finished"
    left = ann_api.delete(f"/api/v1{path}/members/{second}").json()["members"]
    assert [(member["nickname"], member["rank"]) for member in left] == [("One", 1)]
    assert api_client(eve).get(f"/api/v1{path}").status_code == 403


def test_what_staff_do_to_a_name_reaches_the_wall(room, zelda, bob, as_ann):
    def names():
        pages = [as_ann.get(f"/rooms/{room.key}/{end}").text for end in ("", "results/")]
        # Whole words, since a random token may hold these letters.
        return set(re.findall(r"\b(?:Bobby|bob|Robert)\b", " ".join(pages)))

    members.rename(room, bob.memberships.get().key, "bob")
    players.rename(player_id=bob.pk, name="Robert")
    assert names() == {"Robert"}
    players.set_active(player_id=bob.pk, active=False)
    assert names() == set()


def test_a_room_and_its_guests_last_until_the_host_deletes_it(ann, time_machine):
    room = rooms.open_room(player_id=ann.pk, name="Empty")
    zoe = pupil(room, "Zoe")

    def tidied():
        rooms.prune()
        players.close_unreachable_guests(timezone.now())
        return Room.objects.filter(pk=room.pk).exists(), Player.objects.get(pk=zoe.player_id).active

    time_machine.move_to(timezone.now() + timedelta(days=2000))
    assert tidied() == (True, True)
    rooms.delete(room)
    assert tidied() == (False, False)


def test_members_are_told_only_of_those_who_have_come_in(ann, ann_api, client):
    room = rooms.open_room(player_id=ann.pk, name="Empty")
    members.enrol(room, ["Ada Quill", "Bea Rossi"])
    passes.use_code(room.members.get(nickname="Ada Quill"), player_id=GuestFactory().pk)
    joined = call(client, "/rooms/join", {"code": room.code, "nickname": "Nosy"}).json()["room"]
    hosted = ann_api.get(f"/api/v1/rooms/{room.key}").json()
    assert [[member["nickname"] for member in each["members"]] for each in (joined, hosted)] == [
        ["Ada Quill", "Nosy"],
        ["Ada Quill", "Bea Rossi", "Nosy"],
    ]


def test_a_removed_member_keeps_their_games_and_learns_nothing_of_their_rivals(room, zelda, bob):
    client, game = page_client(bob), Match.objects.first().get_absolute_url()
    paths = [
        "/history/",
        game,
        f"{game}review/",
        "/accounts/data.json",
        "/accounts/history.csv",
    ]
    assert "Zelda" in client.get("/history/").text
    members.remove(room, bob.memberships.get().key)
    members.rename(room, zelda.key, "Zelda Quill")
    players.keep_guest(player_id=zelda.player_id, account=UserFactory.build(username="zelda_q"))
    pages = [client.get(path) for path in paths] + [api_client(bob).get("/api/v1/matches")]
    for page in pages:
        said = page.getvalue().decode()
        assert ("zelda" in said.lower(), "Another player" in said) == (False, True)
    assert "zelda" not in client.get("/").text.lower()
    for name in ("Quill", "zelda_q"):
        assert client.get("/history/", {"name": name}).context["lines"] == []


def test_a_nickname_leads_no_member_to_an_account(room, zelda):
    client = page_client(zelda.player)
    for path in ("/history/", f"{Match.objects.first().get_absolute_url()}?since=0"):
        page = client.get(path).text
        assert ("Bobby" in page, "/players/bob/" in page) == (True, False)
    assert client.get("/history/", {"name": '"bob"'}).context["lines"] == []
