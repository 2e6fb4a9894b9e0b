"""What somebody who has no part in a game can learn."""

import re
from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.utils import timezone

from games import audit
from games.models import Seat, SiteSettings
from games.play import pizza, voiding
from tests.accounts.test_accounts import sign_up
from tests.factories import GuestFactory, MatchFactory, PlayerFactory
from tests.sites import PASSWORD
from tests.tables import (
    api_client,
    bet,
    hotseat,
    meet,
    move,
    offer,
    page_client,
    resign,
    text_of,
)


def on_the_board(client):
    assert audit.faults() == []
    return [row["username"] for row in client.get("/api/v1/leaderboard").json()["items"]]


def test_a_board_lists_only_players_who_have_finished_a_game(ann, bob, client):
    record = bet(ann)
    assert on_the_board(client) == []
    resign(record, ann)
    assert on_the_board(client) == ["ann"]
    voiding.void(code=record.match.code, reason="A mistake")
    assert on_the_board(client) == []


def test_a_finished_game_that_is_taken_back_no_longer_counts(ann, client):
    practice = MatchFactory(player=ann, opponent="easy", pile=40, first=True)
    match = resign(move(practice, 1), ann).match
    assert on_the_board(client) == ["ann"]
    pizza.undo(player_id=ann.pk, code=match.code, version=match.version)
    assert on_the_board(client) == []


@pytest.mark.parametrize("name", ["ann", "nobody"])
def test_a_profile_needs_a_login(ann, client, name):
    assert client.get(f"/players/{name}/").url == f"/accounts/login/?next=/players/{name}/"


def test_a_guests_nickname_is_for_that_games_players(ann, eve, client, as_ann):
    zoe = GuestFactory(nickname="Zoe Quill")
    done, live = resign(meet(ann, zoe), zoe).match.code, meet(ann, zoe).match.code
    copy = pizza.retry(player_id=ann.pk, code=done, turn=3).match.code
    listed = offer(zoe, in_lobby=True).code
    games = [f"/matches/{live}/", f"/matches/{done}/review/", f"/matches/{copy}/"]
    public = [
        *games,
        f"/matches/{live}/watch/",
        f"/challenges/{listed}/",
        f"/api/v1/matches/{done}",
    ]
    pages = [client.get(path) for path in public]
    pages += [page_client(eve).get(path) for path in (*public, "/lobby/", "/players/ann/")]
    pages += [api_client(eve).get("/api/v1/challenges")]
    for page in pages:
        said = ("Quill" in page.text, bool(re.search(r"Guest \d{3}", page.text)))
        assert said == (False, True), page.request["PATH_INFO"]
    for path in (*games, "/history/", "/lobby/"):
        assert "Zoe Quill (guest)" in as_ann.get(path).text, path


def test_names_typed_for_one_screen_stay_on_it(ann, client, as_ann):
    code = resign(hotseat(ann, 1, 2, names=("Annina", "Zia Pina")), ann).match.code
    for path in (f"/matches/{code}/", f"/matches/{code}/review/"):
        theirs, hers = (text_of(each.get(path)) for each in (client, as_ann))
        assert ("Annina" in hers, "Zia Pina" in hers, "ann – Friend" in theirs) == (True,) * 3
        assert ("Annina" in theirs, "Zia Pina" in theirs) == (False, False)
    seats = client.get(f"/api/v1/matches/{code}").json()["players"]
    assert [seat["name"] for seat in seats] == ["ann", "Friend"]


def test_a_new_name_may_not_be_an_email_address(db, client, bob):
    assert "in the email field" in text_of(sign_up(client, "ann@example.org"))
    refused = client.post(offer(bob).get_absolute_url(), {"nickname": "zoe@example.org"})
    assert ("cannot be an email address" in text_of(refused), Seat.objects.count()) == (True, 0)
    PlayerFactory(username="old@example.org").user.full_clean()
    assert sign_up(client, "@ann.b").status_code == 302


def test_members_only_with_open_sign_up_takes_a_second_tick(admin_client):
    page = "/admin/games/sitesettings/1/change/"
    chosen = {"name": "Club", "time_zone": "UTC", "hosts": "accounts", "members_only": "on"}
    chosen["sign_up"] = "open"
    assert "keeps nobody out" in text_of(admin_client.post(page, chosen))
    assert not SiteSettings.objects.exists()
    admin_client.post(page, chosen | {"anyone_may_join": "on"})
    assert SiteSettings.objects.get().members_only


@pytest.mark.parametrize(("ticked", "stays"), [({}, True), ({"shared": "on"}, False)])
def test_a_login_on_a_shared_computer_ends_with_the_browser_or_the_day(
    ann, client, time_machine, ticked, stays
):
    assert "do not stay logged in" in text_of(client.get("/accounts/login/"))
    client.post("/accounts/login/", {"username": "ann", "password": PASSWORD} | ticked)
    assert (bool(client.cookies["sessionid"]["max-age"]), get_user(client)) == (stays, ann.user)
    time_machine.move_to(timezone.now() + timedelta(hours=9))
    assert get_user(client).is_authenticated == stays
