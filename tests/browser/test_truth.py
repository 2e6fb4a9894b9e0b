"""What only a browser can get wrong about telling the truth and keeping what was typed."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import OFFLINE, PHONE

pytestmark = pytest.mark.browser


@pytest.mark.parametrize(
    ("seen", "swapped", "verdict"),
    [(True, False, "holds"), (True, True, "fails"), (False, True, "unseen")],
)
def test_the_proof_rests_on_what_any_tab_saw(visit, served, seen, swapped, verdict):
    player = visit()
    match = player.api.post("/reader")
    if seen:
        player.open(f"/matches/{match['id']}/")
        player.page.close()
    if swapped:
        with closing(sqlite3.connect(served.data_dir / "poison-crown.sqlite3")) as data, data:
            data.execute("UPDATE games_match SET secret = 'ab:5' WHERE code = ?", [match["id"]])
    player.api.post(f"/matches/{match['id']}/resign")
    tab = player.context.new_page()
    tab.goto(f"/matches/{match['id']}/review/")
    expect(tab.locator("#proof .notice:visible")).to_have_id(f"proof-{verdict}")
    expect(tab.locator("#shell-check")).to_be_hidden()
    expect(tab.locator("#remembered code")).to_have_text(match["commitment"] if seen else "")


def test_a_new_stake_outdates_the_payout_and_the_error(visit):
    player = visit()
    page, player.tolerated = player.page, OFFLINE
    player.sit_down()
    page.fill("#id_stake", "150")
    page.press("#id_stake", "Enter")
    expect(page.locator(".fault")).to_contain_text("multiple of 100")
    page.fill("#id_stake", "3천")
    expect(page.locator(".fault, [aria-invalid]")).to_have_count(0)
    expect(page.locator("#pays-king")).to_have_text("Pays ₩6,000")
    player.context.set_offline(True)
    page.fill("#id_stake", "5000")
    expect(page.locator("#pays-king")).to_have_text("–")


@pytest.mark.parametrize("javascript", [True, False])
def test_the_hand_and_the_guests_name_reach_the_game(visit, javascript):
    player = visit(java_script_enabled=javascript)
    page = player.page
    page.goto("/king-and-slave/")
    page.check("[name=cards][value='4']")
    page.click("text=Duel the Reader")
    expect(page.locator(".moves button")).to_have_count(4)
    page.goto("/pizza/")
    page.fill("[name=name_b]", "Bob")
    page.press("[name=name_b]", "Enter")
    expect(page.locator(".seats")).to_contain_text("Bob")


def test_on_a_phone_hints_readings_and_refusals_are_in_sight(visit):
    player = visit(viewport=PHONE)
    page = player.page
    player.start_pizza("easy", "pile=14&first=me")
    page.click("#hint")
    hint, count = (page.locator(part).bounding_box() for part in (".hint", ".story"))
    assert hint["y"] >= count["y"] + count["height"]
    page.goto(f"/matches/{player.api.post('/reader')['id']}/")
    player.act(page.locator("#card-1").click)
    expect(page.locator("#outcome .reading")).to_be_in_viewport(ratio=1)
    page.goto(f"/lobby/?opponent={player.name}")
    page.click(".challenge-form .primary")
    expect(page.locator(".notice.error")).to_be_in_viewport(ratio=1)


@pytest.mark.own_site
def test_on_a_phone_the_boards_tabs_are_one_row_of_equal_widths(visit):
    player = visit(viewport=PHONE)
    page, api = player.page, player.api
    # A board has a tab only once somebody is on it.
    session = api.post("/sessions", purse=1000)["id"]
    bet = api.post(f"/sessions/{session}/bets", number=1, side="king", stake=100)
    api.post(f"/matches/{bet['id']}/resign")
    page.goto("/leaderboard/")
    tabs = [tab.bounding_box() for tab in page.locator(".tabs > *").all()]
    assert len(tabs) > 1
    assert len({(round(tab["y"]), round(tab["width"])) for tab in tabs}) == 1


BROKEN_AMOUNTS = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), broken = [];
    const amount = /\\d+(\\.\\d{3})+/g;
    while (texts.nextNode()) for (const found of texts.currentNode.data.matchAll(amount)) {
        const range = new Range();
        range.setStart(texts.currentNode, found.index);
        range.setEnd(texts.currentNode, found.index + found[0].length);
        if (range.getClientRects().length > 1) broken.push(found[0]);
    }
    return broken }"""
PAST_THE_EDGE = """() => [...document.querySelectorAll("main :is(a, td, input, select, h1, h2, p)")]
    .filter((e) => e.checkVisibility() && e.getBoundingClientRect().right > innerWidth + 1)
    .filter((e) => !e.closest(".who")).map((e) => e.outerHTML.slice(0, 80))"""
ENRICH = """
from accounts.models import User
from games.play import wallet
user = User.objects.get(username="{0}")
user.username, user.is_staff, user.is_superuser = "W" * 30, True, True
user.save()
wallet.adjust(player_id=user.player.pk, amount=10**9, reason="W" * 99)
"""


@pytest.mark.own_site
def test_large_amounts_and_long_names_fit_a_phone_in_the_admin_too(visit, served):
    player = visit(viewport=PHONE, locale="it-IT")
    page, api = player.page, player.api
    served.run("shell", "--command", ENRICH.format(player.name)).check_returncode()
    session = f"/sessions/{api.post('/sessions', purse=1_000_000)['id']}"
    bet = f"/matches/{api.post(f'{session}/bets', number=1, side='slave', stake=1_000_000)['id']}"
    api.post(f"{bet}/resign")
    pizza = f"/matches/{api.post('/pizza', opponent='easy')['id']}"
    lists = ["games/match", "games/player", "games/series", "games/ledgerentry", "accounts/user"]
    faults = []
    for path in (
        *("", session, bet, f"{bet}/review", "/history", "/balance", "/leaderboard"),
        *(f"/players/{'W' * 30}", "/accounts/settings"),
        *(f"/admin/{each}{record}" for each in lists for record in ("", "/1/change")),
        *("/admin/games/match/1/void", "/admin/games/player/1/adjust", pizza),
    ):
        page.goto(f"{path}/")
        faults += [
            (path, each)
            for check in (BROKEN_AMOUNTS, PAST_THE_EDGE)
            for each in page.evaluate(check)
        ]
    assert faults == []
    assert page.locator(".who").first.evaluate("(e) => getComputedStyle(e).webkitLineClamp") == "2"
