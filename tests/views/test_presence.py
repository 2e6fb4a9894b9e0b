"""A live game waits for both, and the lobby knows who is here."""

import re
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.test import Client, override_settings
from django.utils import timezone

from accounts import outbox
from accounts.models import User
from config.server import network
from games.models import Challenge, Match
from games.play import challenges, presence, records, reminders
from tests.factories import GuestFactory
from tests.tables import api_client, call, meet, move, offer, page_client, resign, text_of

INVITE, SEEK = ({"game": "pizza", "audience": audience} for audience in ("link", "lobby"))


def test_nothing_is_dealt_until_both_are_there(as_ann, as_bob, eve, wait):
    link = as_ann.post("/lobby/", INVITE).url
    wait(minutes=5)
    assert "ann is away" in text_of(as_bob.post(f"{link}accept/", follow=True))
    assert "Someone else accepted" in text_of(page_client(eve).post(f"{link}accept/", follow=True))
    assert text_of(as_ann.get("/waiting/")) == "Play now 1"
    wait(seconds=12)
    assert text_of(as_ann.get("/waiting/")) == "Game agreed 1"
    as_ann.get(f"{link}?part=1&unseen=1")
    wait(hours=2)
    assert ("bob is away" in text_of(as_ann.get(link)), Match.objects.count()) == (True, 0)
    wait(seconds=5)
    assert as_bob.get(link).url == as_ann.get(link).url == Match.objects.get().get_absolute_url()
    assert Match.objects.get().deadline == timezone.now() + timedelta(minutes=2)


@pytest.mark.parametrize("how", ["a day", "ann", "bob"])
def test_an_agreed_game_lapses_or_is_called_off(as_ann, as_bob, wait, how):
    link = as_ann.post("/lobby/", INVITE).url
    wait(minutes=5)
    as_bob.post(f"{link}accept/")
    if how == "a day":
        wait(days=1)
    else:
        {"ann": as_ann, "bob": as_bob}[how].post(f"{link}withdraw/")
    assert all("This challenge is over" in text_of(each.get(link)) for each in (as_ann, as_bob))
    assert not Match.objects.exists()


def test_slow_games_and_programs_start_at_once(ann, bob, as_ann, as_bob, wait):
    slow = as_ann.post("/lobby/", INVITE | {"seconds_per_move": 3 * 86400}).url
    live, by_api = as_ann.post("/lobby/", INVITE).url, offer(ann).get_absolute_url()
    wait(minutes=5)
    assert all(as_bob.post(f"{link}accept/").url.startswith("/matches/") for link in (slow, by_api))
    assert call(api_client(bob), f"{live}accept").json()["status"] == "active"
    assert "3 days left" in text_of(as_ann.get("/"))


def test_a_rematch_waits_for_whoever_offered_it_and_left(ann, bob, as_ann, as_bob, wait):
    table = resign(meet(ann, bob), bob).match.get_absolute_url()
    as_ann.post(f"{table}rematch/")
    wait(minutes=5)
    answer = as_bob.post(f"{table}rematch/?part=1", {"accept": Challenge.objects.last().code})
    assert ("as soon as you are both here" in text_of(answer), Match.objects.count()) == (True, 1)
    assert "Go to the rematch" in text_of(as_ann.get(table))


def test_the_table_tells_of_a_silent_rival_and_of_their_return(as_ann, as_bob, wait):
    table = as_bob.post(as_ann.post("/lobby/", INVITE).url + "accept/").url
    source = as_ann.get(table).context["live"].source
    presence.store([])
    assert as_ann.get(source).status_code == 204
    wait(seconds=20)
    told = as_ann.get(source)
    assert "bob has lost the connection" in text_of(told)
    assert as_ann.get(told.context["live"].source).status_code == 204
    as_bob.get(table)
    presence.store([])
    back = as_ann.get(told.context["live"].source)
    assert (back.status_code, "lost the connection" in text_of(back)) == (200, False)


def test_a_live_lobby_challenge_goes_with_its_owners_last_page(ann, bob, eve, as_ann, as_bob, wait):
    as_ann.post("/lobby/", SEEK), as_bob.post("/lobby/", SEEK | {"game": "duel"})
    as_ann.post("/lobby/", INVITE), offer(eve, in_lobby=True)
    presence.store([])
    wait(seconds=40)
    presence.store(with_sockets=[bob.pk])
    presence.close_abandoned()
    states = Challenge.objects.order_by("pk").values_list("state", flat=True)
    assert list(states) == ["expired", "open", "open", "open"]
    meet(eve, bob, seconds=86400)
    assert states.all()[1] == "open"
    meet(eve, bob)
    assert states.all()[1] == "cancelled"


def test_play_someone_pairs_equal_terms_and_offers_the_computer(
    ann, bob, eve, as_ann, as_bob, wait
):
    waiting = as_ann.post("/lobby/", SEEK, follow=True)
    assert "Play the computer meanwhile" in text_of(waiting)
    as_ann.post("/lobby/", SEEK), as_bob.post("/lobby/", SEEK | {"seconds_per_move": 30})
    challenges.set_block(player_id=ann.pk, other_id=eve.pk, blocked=True)
    page_client(eve).post("/lobby/", SEEK)
    assert (Challenge.objects.count(), Match.objects.count()) == (3, 0)
    assert as_bob.post("/lobby/", SEEK).url == Match.objects.get().get_absolute_url()
    guest = Client()
    guest.post("/king-and-slave/", {"as_guest": 1, "purse": 0})
    page_client(eve).post("/lobby/", SEEK | {"rated": 0})
    assert guest.post("/lobby/", SEEK).url.startswith("/matches/")


def test_whoever_asks_strangers_for_a_rated_game_is_dealt_no_guest(as_ann, wait):
    guest, stranger = page_client(GuestFactory()), Client()
    guest.post("/lobby/", SEEK)
    link = as_ann.post("/lobby/", SEEK | {"rated": 1}).url
    wait(seconds=6)
    guest.post("/lobby/", SEEK), as_ann.get(link)
    assert (
        "ann · Poisoned Pizza Rated · 2 minutes per move · Two games Needs an account"
        in text_of(guest.get("/lobby/"))
    )
    assert "which needs an account" in text_of(guest.post(f"{link}accept/"))
    assert "which needs an account" in text_of(stranger.post(link, {"nickname": "Zoe"}))
    assert (Match.objects.count(), User.objects.filter(is_guest=True).count()) == (0, 1)


@pytest.mark.parametrize("is_guest", [False, True])
def test_a_rated_seek_lets_whoever_has_no_account_make_one_and_come_back(as_ann, is_guest):
    link = as_ann.post("/lobby/", SEEK | {"rated": 1}).url
    visitor = page_client(GuestFactory()) if is_guest else Client()
    for page in (link, f"{link}?part=1"):
        assert f'href="/accounts/signup/?next={link}"' in visitor.get(page).text


def test_nobody_is_called_to_play_someone_who_accepted_during_a_live_game(
    bob, eve, as_ann, as_bob, wait
):
    link, other_game = as_ann.post("/lobby/", INVITE).url, meet(bob, eve)
    as_bob.post(f"{link}accept/", follow=True)
    assert "bob is in another game" in text_of(as_ann.get(link))
    assert text_of(as_ann.get("/waiting/")) == "Game agreed 1"
    wait(seconds=13)
    resign(other_game, eve)
    as_bob.get(link)
    assert text_of(as_ann.get("/waiting/")) == "Play now 1"


def test_two_seekers_who_both_play_the_computer_meanwhile_are_both_called(as_ann, as_bob, wait):
    links = []
    for seeker in (as_ann, as_bob):
        links.append(seeker.post("/lobby/", SEEK).url)
        seeker.get(f"{links[-1]}?part=1&left=1")
    assert [text_of(each.get("/waiting/")) for each in (as_ann, as_bob)] == ["Play now 1"] * 2
    as_ann.get(links[0])
    assert [text_of(each.get("/waiting/")) for each in (as_ann, as_bob)] == ["", "Play now 1"]
    assert as_bob.get(links[1]).url == Match.objects.get().get_absolute_url()


def test_an_invitation_says_whose_device_it_is_and_lets_the_next_person_in(as_ann, wait):
    link, phone = as_ann.post("/lobby/", INVITE).url, page_client(GuestFactory(nickname="Zoe"))
    page = phone.get(f"{link}?part=1")
    assert "This device is logged in as Zoe (guest) . Not me" in text_of(page)
    assert f'name="next" value="{link}"' in " ".join(page.text.split())
    assert "Your nickname" in text_of(phone.post("/accounts/logout/", {"next": link}, follow=True))


def test_a_declined_rematch_is_not_offered_again_but_can_be_offered_back(
    ann, bob, as_ann, as_bob, wait
):
    table = resign(meet(ann, bob), bob).match.get_absolute_url()
    as_ann.post(f"{table}rematch/")
    as_bob.post(f"{table}rematch/", {"withdraw": Challenge.objects.last().code})
    again = as_ann.post(f"{table}rematch/?part=1")
    assert ("declined the rematch" in again.text, 'id="onward"' in again.text) == (True, False)
    assert Challenge.objects.filter(rematch_of__isnull=False).count() == 1
    as_bob.post(f"{table}rematch/")
    assert "Accept" in text_of(as_ann.get(table))


def test_at_a_table_your_move_is_about_that_table(ann, bob, as_ann, wait):
    slow, live = meet(ann, bob, "duel", seconds=86_400), meet(ann, bob, "duel")

    def badge(record):
        return text_of(as_ann.get("/waiting/", {"at": record.match.code}))

    assert (badge(live), badge(slow)) == ("Your move 1", "Another game 1")
    move(live, "citizen", live.seat_of(ann.pk))
    assert badge(live) == ""


def test_the_lobby_counts_who_is_here_and_lists_live_games_of_others(ann, bob, eve, as_ann, wait):
    meet(bob, eve), meet(bob, eve, seconds=86400), meet(ann, bob)
    presence.store(with_sockets=[bob.pk, eve.pk, 999_999])
    page = as_ann.get("/lobby/")
    assert [set(game.names) for game in page.context["watchable"]] == [{"bob", "eve"}]
    assert "3 players here" in text_of(page)
    wait(minutes=1)
    assert "1 player here" in text_of(as_ann.get("/lobby/"))


def test_an_invitation_has_a_code_a_title_a_name_and_an_address_for_phones(
    bob, as_ann, client, settings
):
    settings.NETWORK_URL, settings.ALLOWED_HOSTS = "http://192.168.1.5:8000", ["*"]
    link = as_ann.post("/lobby/", INVITE | {"opponent": "bob"}).url
    own = as_ann.get(link, headers={"Host": "127.0.0.1:8000"})
    assert (own.context["link"], 'class="qr"' in own.text) == (settings.NETWORK_URL + link, True)
    assert (
        as_ann.get(link, headers={"Host": "club.local"}).context["link"]
        == f"http://club.local{link}"
    )
    assert re.search(r'og:title"\s+content="ann wants a game"', client.get(link).text)
    assert "This invitation is for bob." in text_of(client.get(link))


@pytest.mark.parametrize(
    ("known", "warns"),
    [
        ({}, True),
        ({"NETWORK_URL": "http://192.168.1.5:8000"}, False),
        ({"SITE_URL": "https://games.example.org"}, False),
    ],
)
def test_an_invitation_says_when_its_link_works_only_on_this_computer(as_ann, known, warns):
    with override_settings(**known):
        link = as_ann.post("/lobby/", INVITE).url
        page = as_ann.get(link, headers={"Host": "127.0.0.1:8000"}).text
    assert ("this computer alone" in page, "--host 0.0.0.0" in page) == (warns, warns)


def test_the_address_for_phones_is_the_routers_and_not_a_containers(monkeypatch):
    ips = [
        SimpleNamespace(ip=ip) for ip in ("127.0.0.1", ("::1", 0, 0), "172.17.0.1", "192.168.1.5")
    ]
    for count, address in [(2, None), (4, "192.168.1.5")]:
        monkeypatch.setattr("ifaddr.get_adapters", lambda n=count: [SimpleNamespace(ips=ips[:n])])
        assert network.own_address() == address


def test_one_reminder_a_day_for_those_who_ask_with_a_way_out(
    ann, bob, as_ann, settings, mailoutbox, wait
):
    settings.EMAIL_ENABLED, settings.SITE_URL = True, "https://games.example.org"
    User.objects.update(email="a@example.org")
    game = meet(ann, bob, "duel", seconds=14 * 86400)
    assert "Remind me by email" in text_of(as_ann.get("/accounts/settings/"))
    as_ann.post("/accounts/reminders/", {"remind": "yes"}, headers={"Accept-Language": "it"})

    def sent_after(**time):
        wait(**time)
        reminders.queue_due(), outbox.send_due()
        return len(mailoutbox)

    presence.store([])
    assert [sent_after(hours=hours) for hours in (0, 2, 23, 1)] == [0, 1, 1, 2]
    assert ("Tocca a te" in mailoutbox[0].subject, game.match.code in mailoutbox[0].body) == (
        True,
        True,
    )
    way_out = mailoutbox[0].body.split(settings.SITE_URL)[-1].strip()
    assert Client().get(way_out.replace(":", "0:")).status_code == 404
    assert mailoutbox[0].extra_headers == {
        "List-Unsubscribe": f"<{settings.SITE_URL}{way_out}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    # A scanner opens the link, and a mail program posts to it with no cookie.
    assert (Client().get(way_out).status_code, sent_after(days=1)) == (200, 3)
    stopped = Client(enforce_csrf_checks=True).post(way_out, {"List-Unsubscribe": "One-Click"})
    assert ("no more reminders" in text_of(stopped), sent_after(days=2)) == (True, 3)


def test_a_rematch_pressed_on_a_stale_page_waits_for_the_rival_who_left(as_ann, as_bob, wait):
    table = as_bob.post(f"{as_ann.post('/lobby/', INVITE).url}accept/").url
    as_bob.post(f"{table}resign/")
    as_ann.post(f"{table}rematch/", {"after": ""})
    wait(minutes=10)
    as_bob.post(f"{table}rematch/", {"after": ""})
    assert (Match.objects.count(), Challenge.objects.latest("pk").agreed) == (1, True)


@pytest.mark.parametrize("owner_away", [0, 20])
def test_play_someone_twice_leads_to_the_same_game(as_ann, as_bob, wait, owner_away):
    as_ann.post("/lobby/", SEEK)
    wait(seconds=owner_away)
    assert as_bob.post("/lobby/", SEEK).url == as_bob.post("/lobby/", SEEK).url
    assert Challenge.objects.count() == (2 if owner_away else 1)


@pytest.mark.parametrize(("staying", "lasts"), [("ab", True), ("a", False), ("b", False)])
def test_a_game_agreed_in_the_lobby_goes_with_either_player(
    ann, bob, as_ann, as_bob, wait, staying, lasts
):
    link = as_ann.post("/lobby/", SEEK).url
    wait(seconds=20)
    as_bob.post(f"{link}accept/")
    wait(seconds=50)
    presence.recently_heard.clear()
    presence.store({"a": ann, "b": bob}[each].pk for each in staying)
    presence.close_abandoned()
    assert Challenge.objects.get().open == lasts


def test_play_someone_passes_over_an_owner_who_is_too_busy(
    ann, eve, as_ann, as_bob, wait, monkeypatch
):
    as_ann.post("/lobby/", SEEK)
    monkeypatch.setattr(records, "may_start_another", lambda player: player != ann)
    link = page_client(eve).post("/lobby/", SEEK).url
    assert as_bob.post("/lobby/", SEEK).url.startswith("/matches/")
    assert Challenge.objects.get(match__isnull=False).get_absolute_url() == link


def test_a_guest_makes_an_agreed_game_casual_and_latecomers_make_no_guest(as_ann, wait):
    link = as_ann.post("/lobby/", INVITE | {"rated": 1}).url
    wait(minutes=1)
    Client().post(link, {"nickname": "Zoe"})
    assert "It may be your game" in text_of(Client().post(link, {"nickname": "Late"}))
    assert User.objects.filter(is_guest=True).count() == 1
    wait(minutes=1)
    assert "Casual" in text_of(as_ann.get(f"{link}?part=1"))


def test_a_sender_who_has_just_left_the_page_is_away(as_ann, as_bob, wait):
    link = as_ann.post("/lobby/", INVITE).url
    as_ann.get(f"{link}?part=1&own=1&left=1")
    assert "ann is away" in text_of(as_bob.post(f"{link}accept/", follow=True))
    as_bob.post(f"{link}withdraw/")
    assert "It was cancelled" in text_of(as_ann.get(link))


def test_a_player_who_is_dealt_one_live_game_is_said_to_be_in_it(as_ann, as_bob, eve, wait):
    first, second = (client.post("/lobby/", INVITE).url for client in (as_ann, page_client(eve)))
    as_ann.get(f"{first}?part=1&left=1")
    as_bob.post(f"{first}accept/")
    as_bob.post(f"{second}accept/")
    assert "bob is in another game" in text_of(as_ann.get(first))
    assert Match.objects.count() == 1
