"""The admin's records are for people to read, and all that it offers leads somewhere."""

import csv
import html
import io
import re
from urllib.parse import urljoin

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth import get_user
from django.utils.http import urlsafe_base64_encode

from accounts.login_links import ResetTokens
from games.models import Challenge, Match, Player, Series
from games.play import players, voiding, wallet
from games.rooms.play import rooms
from tests.admin.test_admin import url
from tests.factories import GuestFactory
from tests.rooms.lessons import play_round, pupils
from tests.tables import (
    bet,
    bet_again,
    hotseat,
    meet,
    move,
    offer,
    page_client,
    pair,
    resign,
    text_of,
    win_card_game,
)


def exported(client, model, action):
    chosen = {"action": action, "_selected_action": 1, "select_across": 1, "index": 0}
    text = client.post(url(model), chosen).getvalue().decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def test_a_skip_is_called_a_skip_and_each_game_shows_its_own_terms(ann, as_staff):
    skipped, staked = hotseat(ann, 1, 3, 2, 1, 3, 1).match, bet(ann).match
    assert "7 ann is skipped" in text_of(as_staff.get(url(Match, f"{skipped.pk}/change/")))
    assert "Pile" not in text_of(as_staff.get(url(Match, f"{staked.pk}/change/")))
    session = text_of(as_staff.get(url(Series, f"{staked.series_id}/change/")))
    assert "Money brought: ₩100,000 Purse: ₩90,000" in session


def test_the_moves_are_exported_without_a_waiting_card(ann, bob, as_staff):
    hotseat(ann, 2, 3)
    move(win_card_game(meet(ann, bob, "duel"), 0), "citizen", 0)
    rows = exported(as_staff, Match, "export_csv_moves")
    assert [row["game"] for row in rows] == ["king_and_slave"] * 2 + ["pizza"] * 2
    assert [(row["player"], row["action"], row["left"]) for row in rows[2:]] == [
        ("ann", "2", "10"),
        ("Friend", "3", "7"),
    ]


def test_a_duel_is_listed_and_exported_with_its_players(ann, bob, as_staff):
    resign(meet(ann, bob, "duel"), bob)
    (row,) = exported(as_staff, Series, "export_csv")
    assert ({row["seat_0"], row["seat_1"]}, row["winner"]) == ({"ann", "bob"}, "ann")
    assert re.search("(ann – bob|bob – ann) Finished ann", text_of(as_staff.get(url(Series))))


@pytest.mark.parametrize("who", ["as_staff", "admin_client"])
@pytest.mark.drill
def test_every_filter_sort_and_link_that_is_offered_works(ann, bob, request, who):
    client = request.getfixturevalue(who)
    voiding.void(code=resign(bet(ann), ann).match.code, reason="Test")
    resign(pair(ann, GuestFactory()), ann), meet(ann, bob, "duel"), hotseat(bob, 1)
    pupils(room := rooms.open_room(player_id=ann.pk, name="3B"), 1), play_round(room)
    to_visit, kinds = ["/admin/"], set()
    while to_visit:
        page = client.get(path := to_visit.pop(), follow=True)
        assert (page.status_code, "e=1" in str(page.redirect_chain)) == (200, False), path
        links = (
            re.findall(r'<a [^>]*href="([^"#]+)"', page.text) if path.startswith("/admin/") else []
        )
        for link in (urljoin(path, html.unescape(each)) for each in links):
            # One of each filter's choices and of each sort, and not all their combinations.
            address, _mark, query = link.partition("?")
            is_new = "_changelist_filters" not in query and ("?" not in path or address not in path)
            if is_new and link not in kinds:
                kinds.add(link), to_visit.append(link)
    assert {f"{url(Series)}?game=king_and_slave", f"{url(Match)}?game__exact=pizza"} <= kinds


def test_history_has_the_names_and_the_amount_in_each_readers_language(ann, as_staff):
    page, italian = url(Player, f"{ann.pk}/"), {"Accept-Language": "it"}
    seen = as_staff.get(f"{page}adjust/").context["form"].initial
    for _tab in range(2):
        as_staff.post(
            f"{page}adjust/", seen | {"amount": "-500", "reason": "Fine"}, headers=italian
        )
        as_staff.post(f"{page}rename/", {"name": "anna", "reason": "Asked"}, headers=italian)
    said = text_of(as_staff.get(f"{page}history/"))
    assert "Adjusted the balance by −₩500. Reason: Fine" in said
    assert ("Renamed from ann to anna. Reason: Asked" in said, LogEntry.objects.count()) == (
        True,
        2,
    )
    players.close_account(player_id=ann.pk)
    assert "Renamed from — to —." in text_of(as_staff.get(f"{page}history/"))


@pytest.mark.parametrize("how", ["the action", "the tick box"])
def test_deactivating_ends_challenges_logins_and_tokens_for_good(
    ann, as_ann, ann_api, admin_client, how
):
    offer(ann)
    for active in (False, True):
        if how == "the action":
            action = "reactivate" if active else "deactivate"
            admin_client.post(url(Player), {"action": action, "_selected_action": ann.pk})
        else:
            ticks = {"is_active": "on"} if active else {}
            admin_client.post(
                f"/admin/accounts/user/{ann.user_id}/change/", {"username": "ann"} | ticks
            )
    assert (Challenge.objects.get().state, ann_api.get("/api/v1/me").status_code) == (
        "cancelled",
        401,
    )
    assert get_user(as_ann).is_anonymous
    assert "Hello, ann" in text_of(page_client(Player.objects.get(pk=ann.pk)).get("/"))


def test_createsuperuser_needs_no_email_address(site):
    site.prepare().env["DJANGO_SUPERUSER_PASSWORD"] = "olive-caper-77"
    assert site.run("createsuperuser", "--noinput", "--username=boss").returncode == 0


def test_each_void_explains_its_own_amount(ann, as_ann, computer_round):
    computer_round(1, 1, 1)
    won = move(bet(ann, "slave", 10_000), "slave")
    wallet.adjust(player_id=ann.pk, amount=-140_000, reason="Prize")
    voiding.void(code=won.match.code, reason="Staged")
    wallet.adjust(player_id=ann.pk, amount=100_000, reason="Gift")
    voiding.void(code=bet(ann, stake=1_000).match.code, reason="Dealt by mistake")
    said = text_of(as_ann.get("/balance/"))
    assert "comes to −₩90,000 . A balance stops at 0. You now owe ₩40,000" in said
    assert re.search(r"comes to \+₩1,000 . That is set against the ₩40,000 [^₩]* −₩39,000", said)
    assert "Game 1 Voided" in text_of(as_ann.get("/history/"))


def test_an_open_card_table_follows_a_void(ann, as_ann):
    lost = resign(bet(ann), ann)
    live = as_ann.get(bet_again(lost).match.get_absolute_url()).context["live"]
    voiding.void(code=lost.match.code, reason="Power cut")
    assert ("₩90,000" in text_of(as_ann.get(live.source)), "player" in live.topics) == (True, True)


def test_a_reset_link_from_before_a_deactivation_stays_dead(ann, client):
    def leads_to_the_form(token):
        path = f"/accounts/reset/{urlsafe_base64_encode(str(ann.user_id).encode())}/{token}/"
        return client.get(path).status_code == 302

    token = ResetTokens().make_token(ann.user)
    assert leads_to_the_form(token)
    for active in (False, True):
        players.set_active(player_id=ann.pk, active=active)
    assert not leads_to_the_form(token)


def test_a_sessions_page_shows_each_games_money(ann, as_staff, computer_round):
    computer_round(1)
    won = move(bet(ann, "slave"), "slave")
    page = as_staff.get(url(Series, f"{won.match.series_id}/change/"))
    assert "Game 1 Slave ₩10,000 ₩100,000 ann" in text_of(page)
