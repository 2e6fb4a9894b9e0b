"""What a newcomer, a phone and a chat's preview meet first."""

import re
from urllib.robotparser import RobotFileParser

import pytest
from django.test import Client

from accounts.models import User
from games.models import Challenge, SiteSettings, Standing
from games.play import site_settings
from tests.factories import PASSWORD, GuestFactory, MatchFactory, UserFactory
from tests.tables import page_client, resign, text_of

INVITE = {"game": "duel", "audience": "link", "nickname": "Zoe"}


def preview(page):
    return dict(re.findall(r'property="og:(\w+)"[^>]*?content="(.*?)"', page.text, re.S))


def test_a_stranger_gets_a_link_for_a_nickname_which_only_its_page_shows(client, as_bob):
    assert "/invite/?game=duel" in client.get("/").text
    assert "at least one letter" in text_of(client.post("/invite/", INVITE | {"nickname": "!"}))
    assert client.post("/invite/", INVITE | {"game": "chess"}).status_code == 200
    assert not User.objects.filter(is_guest=True).exists()
    link = client.post("/invite/", INVITE).url
    assert (client.post("/invite/", INVITE).url, Challenge.objects.get().contest) == (link, "duel")
    page = Client().get(link)
    assert "Zoe (guest) wants a game" in text_of(page)
    assert "Zoe" not in page.text.partition("</head>")[0] + as_bob.get("/lobby/").text
    as_bob.post(f"{link}accept/")
    assert "Zoe" not in Client().get(link).text


def test_a_guests_listed_challenge_names_no_nickname(db):
    guest = page_client(GuestFactory(nickname="Zoe"))
    link = guest.post("/lobby/", {"game": "pizza", "audience": "lobby"}).url
    assert "Zoe" not in Client().get(link).text


def test_without_guests_an_invitation_needs_a_login(client, db):
    site_settings.change(SiteSettings(guests=False))
    assert client.post("/invite/", INVITE).url.startswith("/accounts/login/")
    assert not User.objects.exists()


def test_whoever_logs_in_with_an_email_address_is_told_to_use_their_name(client, db):
    login = {"username": "ann@example.org", "password": PASSWORD}
    assert "Log in with your name" in text_of(client.post("/accounts/login/", login))


def test_links_have_a_preview_and_a_site_for_members_gives_only_the_general_one(client, db):
    link = Client().post("/invite/", INVITE).url
    pages = ("/", link, "/daily/")
    found = [preview(client.get(page)) for page in pages]
    assert [each["title"] for each in found] == [
        "Poison &amp; Crown",
        "An invitation to play",
        "Pizza of the day",
    ]
    assert all(each["image"].endswith("/preview.png") and each["description"] for each in found)
    site_settings.change(SiteSettings(members_only=True))
    assert [preview(client.get(page, follow=True)) for page in pages] == [found[0]] * 3
    assert client.get("/manifest.webmanifest").json()["name"] == "Poison & Crown"
    for icon in ("/favicon.ico", "/apple-touch-icon.png"):
        assert client.get(icon)["Content-Type"].startswith("image/")


def test_a_guest_is_not_invited_to_install_the_site(as_ann):
    offers = [
        'rel="manifest"' in each.get("/").text for each in (as_ann, page_client(GuestFactory()))
    ]
    assert offers == [True, False]


def test_the_home_page_has_an_unfinished_game_first_and_nothing_empty(ann, as_ann):
    resign(MatchFactory(player=ann), ann), MatchFactory(player=ann)
    page = as_ann.get("/").text
    assert page.index("Resume") < page.index('class="doors"')
    assert ('id="ratings"' in page, 'id="own-rooms"' in page) == (False, False)
    assert "rated result" not in as_ann.get("/players/ann/").text


@pytest.mark.parametrize(
    ("filled", "tabs", "more"),
    [
        ([], ["balance"], []),
        (["easy", "pizza", "rivals"], ["balance", "rivals", "pizza", "easy"], []),
        (["easy", "pizza", "rivals", "duel"], ["balance", "rivals", "pizza"], ["duel", "easy"]),
    ],
)
def test_the_leaderboard_offers_four_tabs_at_most_and_no_empty_board(
    ann, client, filled, tabs, more
):
    Standing.objects.bulk_create(Standing(board=board, player=ann, value=1) for board in filled)
    page = client.get("/leaderboard/?board=perfect").context
    assert ([*dict(page["tabs"])], [*dict(page["more"])], page["board"]) == (tabs, more, "perfect")


def test_the_admin_opens_on_recent_matches(ann, client):
    match = resign(MatchFactory(player=ann), ann).match
    client.force_login(UserFactory(is_staff=True, is_superuser=True))
    page = client.get("/admin/").text
    assert page.index(f"/admin/games/match/{match.pk}/change/") < page.index("Free disk")
    assert "/admin/auth/group/" not in page


def test_a_chat_may_fetch_an_invitation_and_a_search_engine_may_not_list_it(client, db):
    robots, invitation = RobotFileParser(), Client().post("/invite/", INVITE).url
    robots.parse(client.get("/robots.txt").text.splitlines())
    allowed = [
        robots.can_fetch("*", path) for path in ("/", "/daily/", invitation, "/players/ann/")
    ]
    assert allowed == [True, True, True, False]
    assert '<meta name="robots" content="noindex">' in client.get(invitation).text
