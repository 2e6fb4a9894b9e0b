import json
import re
from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from accounts.models import User
from accounts.throttle import Limit
from games import audit
from games.models import Challenge, Match, Player, RatingChange, Standing
from games.models.record import Record
from games.models.weeks import WINS, this_weeks
from games.play import housekeeping, voiding
from games.urls import urlpatterns
from games.web import walking_in
from tests.accounts.test_accounts import log_in, sign_up
from tests.tables import (
    api_client,
    following,
    hotseat,
    moved_to,
    offer,
    page_client,
    resign,
    text_of,
    win_against,
)
from tests.views.test_records import listed

ONE_TAP = {"as_guest": 1, "opponent": "easy"}


@pytest.fixture(autouse=True)
def _audited(db):
    yield
    assert audit.faults() == []


@pytest.fixture
def guest(client):
    client.post("/pizza/", ONE_TAP)
    return get_user(client).player


def test_one_tap_deals_pizza_and_one_reaches_the_betting_table(client):
    table = client.post("/pizza/", ONE_TAP, follow=True)
    (name,) = (seat.name for seat in table.context["match"].seats if not seat.bot)
    assert re.fullmatch(r"Guest \d{3}", name)
    page = Client().post("/king-and-slave/", {"as_guest": 1, "purse": 100_000}, follow=True)
    assert "Place your bet" in text_of(page)


def test_no_get_and_no_expired_form_makes_a_guest(client, ann):
    code = offer(ann).code
    for pattern in urlpatterns:
        client.get(f"/{pattern.pattern}".replace("<slug:code>", code), ONE_TAP | {"nickname": "x"})
    assert client.post("/pizza/", {"opponent": "easy"}).url.startswith("/accounts/login/")
    assert User.objects.count() == 1


def test_a_lost_answer_makes_no_second_guest_and_keeps_the_seat(ann):
    link, first, again = offer(ann).get_absolute_url(), Client(), Client()
    first.get(link)
    again.cookies["csrftoken"] = first.cookies["csrftoken"].value
    (table,) = {browser.post(link, {"nickname": "Zoe"}).url for browser in (first, again)}
    assert (table, User.objects.count()) == (Match.objects.get().get_absolute_url(), 2)
    assert "It may be your game" in text_of(Client().post(link, {"nickname": "Late"}, follow=True))


@pytest.mark.parametrize("on_pages", [False, True])
def test_a_page_whose_answer_was_lost_finds_its_seat_by_itself(ann, on_pages):
    link = offer(ann, on_pages=on_pages).get_absolute_url()
    first, again, stranger = Client(), Client(), Client()
    for browser in (first, stranger):
        browser.get(link)
    again.cookies["csrftoken"] = first.cookies["csrftoken"].value
    # The stranger has lost an answer too, but to another form.
    elsewhere = Client()
    elsewhere.cookies["csrftoken"] = stranger.cookies["csrftoken"].value
    elsewhere.post("/pizza/", ONE_TAP)
    went_to = first.post(link, {"nickname": "Zoe"}).url
    assert moved_to(again.get(f"{link}?part=1&typing=1")) == went_to
    assert again.session["_auth_user_id"] == first.session["_auth_user_id"]
    assert "It may be your game" in text_of(stranger.get(link))


def test_guests_are_throttled_with_room_for_a_school(monkeypatch):
    assert walking_in.NEW_GUESTS.most >= 500
    monkeypatch.setattr(walking_in, "NEW_GUESTS", Limit("guest", 2, timedelta(hours=1)))
    assert [Client().post("/pizza/", ONE_TAP).status_code for _ in range(3)] == [302, 302, 429]


@pytest.mark.parametrize(
    ("nickname", "cause"),
    [
        ("", "required"),
        ("\u3164", "one letter"),
        ("Computer", "The site uses"),
        ("x" * 21, "at most 20"),
    ],
)
def test_a_bad_nickname_is_told_and_makes_nobody(client, ann, nickname, cause):
    assert cause in text_of(client.post(offer(ann).get_absolute_url(), {"nickname": nickname}))
    assert User.objects.count() == 1


def test_an_invitation_takes_a_nickname_and_the_pair_is_unrated(client, ann, as_ann):
    link = as_ann.post("/lobby/", {"game": "pizza", "rated": 1, "audience": "link"}).url
    assert ("Casual" in text_of(client.get(link)), "Rated" in text_of(as_ann.get(link))) == (
        True,
        True,
    )
    client.post(link, {"nickname": " D'Angelo <b> "})
    first = Record.of(Match.objects.get())
    assert "D'Angelo <b> (guest)" in text_of(as_ann.get("/lobby/"))
    last = resign(following(resign(first, ann)), ann).match
    page = as_ann.get(last.get_absolute_url())
    assert (last.rated, last.rating_capped, RatingChange.objects.count()) == (False, False, 0)
    assert ("Rematch" in text_of(page), "/players/guest" in page.text) == (True, False)
    assert "Keep your games" in text_of(client.get(last.get_absolute_url()))
    assert listed(as_ann, name="angelo") == listed(client) == [last.code]
    voiding.void(code=last.code, reason="staged")


def test_a_guest_is_on_no_board_until_the_games_are_kept(client, guest):
    win_against(guest, "easy")
    games = listed(client)
    assert not Standing.objects.exists()
    assert client.get(f"/players/{guest.user.username}/").status_code == 404
    assert sign_up(client, "zoe").status_code == 302
    assert dict(Standing.objects.values_list("board", "value")) == {
        "balance": 100_000,
        "easy": 1,
        this_weeks(WINS): 1,
    }
    elsewhere = Client()
    log_in(elsewhere, "zoe")
    assert (listed(client), listed(elsewhere), Player.objects.count()) == (games, games, 1)


def test_a_taken_name_leaves_the_guest_as_they_were(client, guest, ann):
    assert "That name is taken" in text_of(sign_up(client, "ANN"))
    assert get_user(client).is_guest


def test_logging_in_elsewhere_warns_first(client, guest, ann):
    assert "stay behind" in text_of(client.get("/accounts/login/"))
    log_in(client)
    assert (get_user(client).username, listed(client)) == ("ann", [])


def test_what_needs_an_account_leads_to_keeping_the_games(client, guest, ann):
    for path in ("/accounts/tokens/", "/accounts/password/", "/accounts/email/"):
        assert client.post(path).url == "/accounts/signup/"
    client.post("/lobby/", {"game": "duel", "rated": 1, "audience": "link", "opponent": "ann"})
    client.post("/lobby/", {"game": "duel", "rated": 1, "audience": "lobby"})
    assert list(Challenge.objects.values_list("rated", "target")) == [(False, None)]
    assert re.search(r"Guest \d{3} · King and Slave duel", text_of(page_client(ann).get("/lobby/")))


def test_a_guest_can_take_their_data_and_be_forgotten(client, guest):
    hotseat(guest)
    data = json.loads(client.get("/accounts/data.json").getvalue())
    assert (data["username"], len(data["matches"])) == (str(User.objects.get(is_guest=True)), 2)
    client.post("/accounts/delete/")
    assert not User.objects.exists()


def after(days, time_machine):
    time_machine.move_to(timezone.now() + timedelta(days=days))
    housekeeping.remove_expired(by=timezone.now())


def test_a_guest_lasts_a_year_from_each_visit_and_then_goes_as_a_deleted_account_does(
    client, guest, ann, time_machine
):
    games = listed(client)
    for holiday in (42, 365):
        after(holiday, time_machine)
        assert listed(client) == games != []
        assert client.cookies["sessionid"]["max-age"] == 366 * 24 * 3600
    after(367, time_machine)
    assert [str(player) for player in Player.objects.order_by("pk")] == ["Deleted player", "ann"]
    assert not Match.objects.filter(status="active").exists()


def test_a_guest_with_a_token_stays(guest, time_machine):
    script = api_client(guest)
    after(1000, time_machine)
    assert script.get("/api/v1/matches").json()["count"] == 1
