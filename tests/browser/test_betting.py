"""Staying at the card table from one bet to the next."""

import pytest
from playwright.sync_api import expect

from tests.browser.climber import Climber
from tests.browser.visitor import LEGAL, PHONE, REACTION_MS

pytestmark = pytest.mark.browser


def loads_of(page):
    loads = []
    page.on("load", lambda _page: loads.append(page.url))
    return loads


def play_out(player):
    player.settle()
    player.page.wait_for_timeout(REACTION_MS)
    while not player.finished:
        player.play()
    player.page.wait_for_timeout(REACTION_MS)


def after_one_game(player):
    player.sit_down()
    player.page.click("#deal")
    play_out(player)
    return player.page


def bets_placed(player):
    return [entry["kind"] for entry in player.api.get("/ledger")["items"]].count("stake")


def test_a_whole_session_needs_no_page_after_the_first(visit):
    player = visit(viewport=PHONE, reduced_motion="reduce")
    page = after_one_game(player)
    loads = loads_of(page)
    for side, stake in (("slave", "1,200"), ("king", "300")):
        page.check(f"#next-bet [value={side}]")
        page.fill("#next-bet [name=stake]", stake)
        expect(page.locator("#deal")).to_be_in_viewport(ratio=1)
        page.keyboard.press("Enter")
        expect(page.locator(f"{LEGAL}[value={side}]")).to_be_in_viewport(ratio=1)
        expect(page.locator("#tally")).to_contain_text(stake)
        play_out(player)
    expect(page.locator("#onward")).to_have_text("Session summary")
    assert (loads, bets_placed(player)) == ([], 3)


def test_a_whole_trial_needs_no_page_after_the_first_and_fits_a_small_phone(visit):
    climber = Climber(visit(viewport={"width": 320, "height": 640}, reduced_motion="reduce"))
    page = climber.page
    page.goto("/rivals/guard/")
    climber.tap("#to-trial", then="#deal")
    climber.court_game()
    loads = loads_of(page)
    while page.locator("#deal").count():
        expect(page.locator("#deal")).to_be_in_viewport(ratio=1)
        climber.court_game()
    assert (loads, page.evaluate("document.documentElement.scrollWidth")) == ([], 320)


def test_an_update_keeps_what_is_typed_and_a_second_tab_follows_the_deal(visit):
    player = visit(viewport=PHONE, reduced_motion="reduce")
    page = after_one_game(player)
    page.check("#next-bet [value=slave]")
    page.fill("#next-bet [name=stake]", "70")
    with page.expect_response(lambda response: "part=1" in response.url):
        page.evaluate("dispatchEvent(new Event('online'))")
    page.wait_for_timeout(REACTION_MS)
    page.keyboard.type("0")
    expect(page.locator("#next-bet [name=stake]")).to_have_value("700")
    expect(page.locator("#next-bet [value=slave]")).to_be_checked()
    other = player.context.new_page()
    other.goto(page.url)
    page.click("#deal")
    for tab in (page, other):
        expect(tab.locator(f"{LEGAL}[value=slave]")).to_be_visible()
    assert (other.url, bets_placed(player)) == (page.url, 2)


def test_a_lost_answer_leads_to_the_game_and_stakes_once(visit):
    player = visit(viewport=PHONE, reduced_motion="reduce")
    player.tolerated = ("net::ERR_",)
    page = after_one_game(player)
    page.route("**/sessions/**", lambda route: (route.fetch(), route.abort()), times=1)
    page.click("#deal")
    expect(page.locator(LEGAL)).to_have_count(5)
    assert bets_placed(player) == 2


def test_the_form_waits_for_the_cards_and_tapping_through_the_scene_stakes_nothing(visit):
    player = visit(viewport=PHONE)
    page = player.page
    page.goto("/rivals/guard/")
    Climber(player).tap("#to-trial", then="#deal")
    Climber(player).court_game()
    page.wait_for_timeout(REACTION_MS)
    deal = player.centre_of("#deal")
    # The next scene is made so long that only a tap can end it.
    slow = "#table:has(#stake-3) { --end: 600s !important }"
    page.evaluate("(rule) => document.styleSheets[0].insertRule(rule)", slow)
    page.click("#watch")
    page.wait_for_selector("#stake-3", state="attached")
    for part in ("#next-bet", ".sealed-hand", ".strip .game.after"):
        assert page.locator(part).is_hidden()
    # The page's clock is moved by hand, so the taps are as quick on a busy machine.
    page.evaluate("() => { const now = Date.now(); Date.now = () => now + (window.later ?? 0) }")
    for tap in range(6):
        page.evaluate("(ms) => window.later = ms", 300 * tap)
        page.mouse.click(*deal)
        page.wait_for_timeout(300)
    expect(page.locator("#next-bet")).to_be_visible()
    assert bets_placed(player) == 2


@pytest.mark.parametrize(("width", "height"), [(320, 640), (360, 640), (640, 360), (1280, 720)])
def test_nothing_covers_the_strip_or_spills_from_the_felt(visit, width, height):
    player = visit(viewport={"width": width, "height": height}, reduced_motion="reduce")
    page = player.page

    def edges(selector):
        box = page.locator(selector).bounding_box()
        return box["y"], box["y"] + box["height"]

    page.goto("/rivals/guard/")
    Climber(player).tap("#to-trial", then="#deal")
    Climber(player).tap("#deal", then=LEGAL)
    assert edges(".near-row")[1] <= edges("#felt")[1]
    page.wait_for_timeout(REACTION_MS)
    play_out(player)
    assert edges(".strip")[1] <= edges("#outcome")[0]
    page.fill("#next-bet [name=stake]", "150")
    page.click("#deal")
    assert edges("#felt")[0] < edges("#refusal")[0] < edges("#next-bet")[0]
    assert edges("#next-bet")[0] - edges("#refusal")[1] < 60


def test_the_seat_stands_still_while_the_last_cards_are_face_down(visit):
    player = visit(viewport={"width": 1280, "height": 720})
    page = player.page
    player.sit_down()
    page.click("#deal")
    player.settle()
    seat = page.locator(".near-row").bounding_box()
    player.click_new(f"{LEGAL}[value=king]")
    page.wait_for_selector("#outcome", state="attached")
    page.evaluate("document.getAnimations().forEach((a) => { a.pause(); a.currentTime = 100; })")
    assert page.locator(".near-row").bounding_box() == seat
