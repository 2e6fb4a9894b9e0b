"""A browser never becomes someone else, or nobody, in silence."""

from urllib.parse import unquote

import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts import login_links
from games.models import Challenge, Match, Player
from games.rooms.play import rooms
from tests.factories import SessionFactory
from tests.sites import PASSWORD
from tests.tables import hotseat, moved_to, resign, text_of

LOGIN = {"username": "ann", "password": PASSWORD}


def test_a_rooms_door_says_who_this_device_is(ann, client):
    first, second = (rooms.open_room(player_id=ann.pk, name=name) for name in "AB")
    assert "Not me" not in text_of(client.get(first.entrance))
    client.post(first.entrance, {"nickname": "Mia"})
    assert "This device is logged in as Mia . Not me" in text_of(client.get(second.entrance))
    assert client.post("/accounts/logout/", {"next": second.entrance}).url == second.entrance
    stale = client.post(second.entrance, {"nickname": "Mia", "known": 1}, follow=True)
    assert ("was logged out" in text_of(stale), second.members.count()) == (True, 0)
    client.post(second.entrance, {"nickname": "Tom"})
    assert first.members.get().player != second.members.get().player


@pytest.mark.parametrize("path", ["/daily/", "/pizza/", "/king-and-slave/", "review"])
def test_only_a_strangers_page_can_make_a_guest(ann, as_ann, client, path):
    if path == "review":
        path = f"{resign(hotseat(ann, 1, 2), ann).match.get_absolute_url()}review/"
    assert ("as_guest" in client.get(path).text, "as_guest" in as_ann.get(path).text) == (
        True,
        False,
    )
    assert Player.objects.count() == 1


def test_a_stranger_can_try_again_from_a_shared_review(ann, client):
    retry = f"{resign(hotseat(ann, 1, 2), ann).match.get_absolute_url()}retry/"
    assert client.post(retry, {"turn": 2}).url.startswith("/accounts/login/")
    assert (
        client.post(retry, {"turn": 2, "as_guest": 1}).url
        == Match.objects.last().get_absolute_url()
    )


def test_two_sites_on_one_host_leave_each_others_logins_alone(ann):
    browser = Client(headers={"Host": "localhost:8001"})
    browser.cookies.load({"sessionid": "a" * 32, "sessionid-8000": "b" * 32})
    answers = [browser.get("/"), browser.post("/accounts/login/", LOGIN)]
    assert "Hello, ann" in text_of(browser.get("/"))
    answers.append(browser.post("/accounts/logout/"))
    touched = {name for answer in answers for name in answer.cookies if "sessionid" in name}
    assert (touched, "Hello" in text_of(browser.get("/"))) == ({"sessionid-8001"}, False)


def test_a_login_from_before_or_from_another_port_moves_to_this_ports_cookie(as_ann):
    key = as_ann.cookies["sessionid"].value
    for port in (8000, 8001):
        browser = Client(headers={"Host": f"localhost:{port}"})
        browser.cookies["sessionid" if port == 8000 else "sessionid-8000"] = key
        page = browser.get("/")
        assert ("Hello, ann" in text_of(page), page.cookies[f"sessionid-{port}"].value) == (
            True,
            key,
        )


@pytest.mark.parametrize(("days_away", "stays"), [(80, True), (91, False)])
def test_a_login_lasts_from_its_last_use(as_ann, wait, days_away, stays):
    for _ in range(3):
        wait(days=days_away)
        assert ("Hello, ann" in text_of(as_ann.get("/"))) == stays


def test_after_a_login_link_a_password_can_be_set_later_and_the_login_stays(ann, client):
    client.post(login_links.path_for(ann.user))
    client.get("/")
    new = dict.fromkeys(["new_password1", "new_password2"], "olive-caper-77")
    assert client.post("/accounts/password/", new).url == "/accounts/settings/"
    assert get_user(client).check_password("olive-caper-77")
    assert "old_password" in client.get("/accounts/password/").text


def test_typing_a_stake_after_the_login_ended_says_so_and_keeps_the_side(ann, client):
    path = SessionFactory(player=ann).get_absolute_url()
    moved = client.get(path, {"stake": "500", "side": "slave"}, headers={"HX-Request": "true"})
    assert "You were logged out" in text_of(client.get(moved_to(moved)))
    onward = unquote(moved_to(moved).partition("next=")[2])
    form = client.post("/accounts/login/", LOGIN | {"next": onward}, follow=True).context["form"]
    assert (form["side"].value(), form["stake"].value()) == ("slave", "500")


def test_a_profiles_challenge_is_for_that_player_alone(ann, bob, as_ann, client):
    assert "Play someone" not in text_of(as_ann.get("/lobby/?opponent=bob"))
    as_ann.post("/lobby/", {"game": "pizza", "audience": "lobby", "opponent": "bob"})
    assert Challenge.objects.values_list("target", "in_lobby").get() == (bob.pk, False)
    client.post("/pizza/", {"as_guest": 1, "opponent": "easy"})
    page = client.get("/players/bob/")
    assert ("Sign up to challenge" in page.text, "?opponent=" in page.text) == (True, False)


def test_the_page_for_any_code_and_a_stale_tab_say_who_this_device_is(ann, client):
    room = rooms.open_room(player_id=ann.pk, name="3B")
    client.post(room.entrance, {"nickname": "Leo"})
    assert "This device is logged in as Leo" in text_of(client.get("/r/", follow=True))
    for name, is_told in [("Leo", False), ("Mia", True)]:
        page = client.post(room.entrance, {"nickname": name}, follow=True)
        assert ("already in the room as Leo" in text_of(page)) == is_told
