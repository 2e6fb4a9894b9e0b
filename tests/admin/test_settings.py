"""Each setting against pages and API. The sockets' share is in tests/live/test_members_only.py."""

import pytest
from django.core import mail
from django.test import Client

from accounts import outbox
from accounts.models import User
from games.models import SiteSettings
from games.play import site_settings
from games.rooms.play import members, rooms
from tests.factories import PlayerFactory
from tests.rooms.lessons import pupil, start
from tests.sites import PASSWORD
from tests.tables import api_client, call, meet, offer, page_client, text_of

PAGE = "/admin/games/sitesettings/1/change/"
DEFAULTS = {
    "name": "Club",
    "time_zone": "UTC",
    "sign_up": "open",
    "guests": "on",
    "hosts": "accounts",
}


def choose(**values):
    site_settings.change(SiteSettings(**values))


def sign_up(client, **more):
    fields = {"username": "zoe", "password1": PASSWORD, "password2": PASSWORD}
    return client.post("/accounts/signup/", fields | more)


@pytest.fixture
def as_owner(db):
    return page_client(PlayerFactory(is_staff=True, is_superuser=True))


def test_one_page_names_the_site_and_only_a_superuser_has_it(as_owner, as_staff, client, settings):
    assert client.get("/privacy/").status_code == 404
    assert as_owner.get("/admin/games/sitesettings/").url == PAGE
    chosen = DEFAULTS | {
        "name": "Caffè & <Co>",
        "contact": "host@example.org",
        "privacy": "<b>None.</b>",
    }
    assert as_staff.post(PAGE, chosen).status_code == 403
    assert "needs a code" in text_of(as_owner.post(PAGE, chosen | {"sign_up": "code"}))
    for wrong in ("Mars/Olympus", "localtime"):
        assert as_owner.post(PAGE, chosen | {"time_zone": wrong}).status_code == 200
    assert as_owner.post(PAGE, chosen).status_code == 302

    for page in (client.get("/"), client.get("/nowhere"), as_staff.get("/admin/")):
        assert ("Caffè &amp; &lt;Co&gt;" in page.text, "Crown" in page.text) == (True, False)
    privacy = client.get("/privacy/").text
    assert ("&lt;b&gt;None." in privacy, "mailto:host@example.org" in privacy) == (True, True)

    settings.EMAIL_ENABLED = True
    PlayerFactory(email="zoe@example.org")
    client.post("/accounts/reset/", {"email": "zoe@example.org"})
    outbox.send_due()
    assert mail.outbox[0].subject == "Reset your Caffè & <Co> password"


def test_signing_up_by_code_or_not_at_all_holds_for_guests_too(client, db):
    guest = Client()
    guest.post("/pizza/", {"as_guest": 1, "opponent": "easy"})
    choose(sign_up="closed")
    assert [sign_up(each).status_code for each in (client, guest)] == [403, 403]
    assert 'name="password1"' not in client.get("/").text

    choose(sign_up="code", sign_up_code="Basil 7")
    assert 'name="code"' in client.get("/").text
    assert "not this site's code" in text_of(sign_up(guest, code="oregano"))
    assert sign_up(client).status_code == 200
    assert not User.objects.filter(is_guest=False).exists()
    assert sign_up(client, code=" basil 7").status_code == 302


def test_with_guests_off_no_way_in_makes_one(ann, client):
    room, invitation = rooms.open_room(player_id=ann.pk, name="Club"), offer(ann)
    members.enrol(room, ["Ada"])
    choose(guests=False)
    for path, fields in [
        ("/pizza/", {"as_guest": 1, "opponent": "easy"}),
        (invitation.get_absolute_url(), {"nickname": "Zoe"}),
        (room.entrance, {"nickname": "Zoe"}),
        (room.entrance, {"personal": room.members.get().personal_code}),
    ]:
        assert "takes no guests" in text_of(client.post(path, fields, follow=True)), path
    assert call(client, "/rooms/join", {"code": room.code, "nickname": "Zoe"}).status_code == 403
    assert "Anyone with an account" in text_of(page_client(ann).get(f"/rooms/{room.key}/members/"))
    assert 'name="nickname"' not in client.get(invitation.get_absolute_url()).text
    assert not User.objects.filter(is_guest=True).exists()


@pytest.mark.parametrize(
    ("hosts", "allowed"),
    [("accounts", [True, True]), ("staff", [False, True]), ("nobody", [False, False])],
)
def test_who_may_open_rooms(ann, hosts, allowed):
    choose(hosts=hosts)
    people = [ann, PlayerFactory(is_staff=True)]
    assert [
        call(api_client(p), "/rooms", {"name": "A"}).status_code == 200 for p in people
    ] == allowed
    posted = [page_client(p).post("/rooms/new/", {"name": "B"}).status_code == 302 for p in people]
    assert posted == ['id="open"' in page_client(p).get("/rooms/").text for p in people] == allowed


def test_members_only_closes_pages_and_api_and_leaves_a_guest_their_room(ann, bob, eve, client):
    code, room = meet(ann, bob).match.code, rooms.open_room(player_id=ann.pk, name="Club")
    pages = ["/", "/leaderboard/", "/players/ann/", "/daily/", "/strategy/", "/api/v1/docs"]
    pages += [f"/matches/{code}/", f"/matches/{code}/watch/", offer(ann).get_absolute_url()]
    calls = [f"/api/v1{path}" for path in (f"/matches/{code}", "/leaderboard", "/daily")]
    assert "Disallow: /\n" not in client.get("/robots.txt").text
    choose(members_only=True)
    zoe = pupil(room, "Zoe").player

    assert {client.get(path).url.partition("?")[0] for path in pages} == {"/accounts/login/"}
    assert {client.get(path).status_code for path in calls} == {401}
    assert client.post("/pizza/", {"as_guest": 1, "opponent": "easy"}).url.startswith("/accounts/")
    assert {page_client(zoe).get(path).status_code for path in pages} == {302, 403}
    assert {api_client(zoe).get(path).status_code for path in calls} == {403}
    assert client.get("/robots.txt").text.endswith("Disallow: /\n")

    assert client.get("/players/nightwatch/").url.endswith("/players/nightwatch/")
    assert "/lobby/" not in page_client(zoe).get(room.get_absolute_url()).text
    for path in ("/rules/", "/accounts/login/", "/healthz", room.entrance, "/static/art.svg"):
        assert client.get(path).status_code == 200
    assert {api_client(eve).get(path).status_code for path in calls} == {200}
    assert "/watch/" not in page_client(eve).get(f"/matches/{code}/").text
    (own,) = start(room)
    assert (
        page_client(zoe).get(room.get_absolute_url(), follow=True).context["match"].id
        == own.match.code
    )
    assert api_client(zoe).get(f"/api/v1/matches/{own.match.code}").status_code == 200


def test_the_first_page_shows_the_sites_health_and_its_days(ann, bob, as_staff):
    meet(ann, bob), meet(ann, bob)
    page = as_staff.get("/admin/")
    said = text_of(page)
    assert "Version 1." in said
    assert ("Games by day at most 2" in said, "Players by day at most 2" in said) == (True, True)
    assert (page.text.count("<rect"), "Failed emails 0" in said, "Free disk" in said) == (
        60,
        True,
        True,
    )
