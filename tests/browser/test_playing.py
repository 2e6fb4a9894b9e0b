import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import LEGAL, OFFLINE, PHONE

pytestmark = pytest.mark.browser


@pytest.mark.quick
def test_a_game_of_pizza(visit):
    player = visit(viewport=PHONE, reduced_motion="reduce")
    player.start_pizza(options="pile=11")
    while not player.finished:
        player.play()
    expect(player.page.locator("#outcome h2")).to_have_text(re.compile("You (win|lose)"))


@pytest.mark.parametrize("javascript", [True, False])
def test_both_games_by_pointer(visit, javascript):
    player = visit(java_script_enabled=javascript, viewport=PHONE)
    page = player.page
    player.start_pizza(options="pile=11")
    while not player.finished:
        player.play()
    expect(page.locator("#outcome h2")).to_have_text(re.compile("You (win|lose)"))
    player.sit_down()
    for _ in range(3):
        player.click_new("#deal")
        player.click_new("#card-1")
        page.wait_for_selector("#outcome")
    page.click("#onward")
    expect(page.locator("h1")).to_have_text("Session summary")
    wins = int(page.inner_text("#wins"))
    assert page.locator(".chip.won").count() == wins == 3 - page.locator(".chip.lost").count()


def test_both_games_by_keyboard_alone(visit):
    player = visit()
    page, keys = player.page, player.page.keyboard
    page.goto("/")
    player.tab_to("[name=opponent][value=easy]")
    keys.press("Enter")
    player.settle()
    page.evaluate("window.neverReloaded = true")
    player.tab_to("#bite-2")
    while not player.finished:
        expect(page.locator("#bite-2")).to_be_focused()
        player.act(lambda: keys.press(page.locator(LEGAL).last.get_attribute("value")))
        expect(page.locator("#announcer")).to_contain_text("You ")
    expect(page.locator("#outcome")).to_be_focused()
    assert page.evaluate("[window.neverReloaded, scrollY]") == [True, 0]
    player.tab_to("#menu [href='/king-and-slave/']")
    with page.expect_navigation():
        keys.press("Enter")
    player.tab_to("#id_purse")
    with page.expect_navigation():
        keys.press("Enter")
    for _game in range(3):
        player.tab_to("[name=stake]")
        keys.press("Enter")
        page.wait_for_selector("#card-1")
        player.settle()
        player.tab_to("#card-1")
        player.act(lambda: keys.press("Space"))
        expect(page.locator("#announcer")).to_contain_text("beats")
    player.tab_to("#onward")
    keys.press("Enter")
    expect(page.locator("h1")).to_have_text("Session summary")


def test_both_games_resume_after_a_restart(visit, served):
    eater, gambler = visit(), visit()
    eater.tolerated = gambler.tolerated = OFFLINE
    eater.start_pizza("perfect", "pile=13")
    eater.play()
    gambler.sit_down()
    gambler.page.click(".betting .primary")
    gambler.settle()
    before = [player.page.inner_text("#stage") for player in (eater, gambler)]
    served.stop()
    served.start("--workers", 2)
    for player, table in zip((eater, gambler), before, strict=True):
        player.page.goto("/history/")
        player.page.click("text=Resume")
        player.settle()
        assert player.page.inner_text("#stage") == table
        while not player.finished:
            player.play()


def test_a_double_click_is_one_move_and_pointing_shows_the_bite(visit):
    player = visit()
    player.start_pizza("hotseat", "pile=12")
    player.page.hover("#bite-2")
    expect(player.page.locator("[class*=next-] > circle")).to_have_count(3)
    for depth, opacity in ((1, "1"), (2, "1"), (3, "0")):
        expect(player.page.locator(f".next-{depth} > circle")).to_have_css("opacity", opacity)
    player.page.goto("/")
    player.sit_down()
    player.page.click(".betting .primary")
    player.settle()
    player.act(lambda: player.page.locator("#card-3").dblclick(delay=80))
    assert player.page.get_attribute("#table", "data-seen") == "1"


def test_the_outcome_and_the_money_wait_for_the_reveal(visit):
    player = visit()
    player.sit_down()
    player.page.fill("#id_stake", "2.000")
    expect(player.page.locator("#pays-slave")).to_have_text("Pays ₩20,000")
    player.page.click(".betting .primary")
    player.settle()
    height = player.page.evaluate("""() => {
        const felt = () => document.querySelector(".felt").offsetHeight;
        const look = () => window.firstSight ??= [stage.innerText, felt()];
        new MutationObserver(look).observe(table, {attributeFilter: ["data-seen"]});
        return felt() }""")
    player.play("king")
    first_sight, height_while_turning = player.page.evaluate("window.firstSight")
    assert height_while_turning == height
    assert first_sight.count("₩98,000") == 1
    assert re.search("You (win|lose)|beats", first_sight) is None
    expect(player.page.locator("#outcome")).to_be_visible()


def test_trouble_gives_a_way_on_and_keeps_what_was_typed(visit):
    player = visit()
    player.tolerated, page = OFFLINE, player.page
    page.goto("/king-and-slave/")
    page.fill("#id_purse", "12,300")
    player.context.set_offline(True)
    page.press("#id_purse", "Enter")
    expect(page.locator("#trouble")).to_contain_text("No answer came from the server")
    player.context.set_offline(False)
    player.context.clear_cookies(name=re.compile("sessionid"))
    page.press("#id_purse", "Enter")
    expect(page.locator(".notice")).to_contain_text("You were logged out")
    player.log_in(page)
    expect(page.locator("#id_purse")).to_have_value("12,300")
    other_tab = player.context.new_page()
    other_tab.goto("/accounts/login/")
    player.log_in(other_tab)
    page.press("#id_purse", "Enter")
    expect(page.locator(".tally")).to_contain_text("₩12,300")


def test_lose_a_won_game_find_the_mistake_and_win_from_there(visit):
    player = visit()
    page = player.page
    # From 11, only a bite of 1 wins.
    player.start_pizza("perfect", "pile=11&first=me")
    player.play(2)
    while not player.finished:
        player.play()
    expect(page.locator("#outcome h2")).to_have_text("You lose")
    player.click_new("#review")
    page.wait_for_selector("#note")
    page.wait_for_load_state()
    for key, move in (("ArrowRight", 2), ("ArrowRight", 3), ("ArrowLeft", 2)):
        page.keyboard.press(key)
        expect(page.locator("#note h2")).to_contain_text(f"Move {move}")
    page.click("#to-mistake")
    expect(page.locator("#note h2")).to_have_text("Move 1 Mistake")
    expect(page.locator("#note")).to_contain_text("Eating 1 wins")
    page.click("#retry")
    player.settle()
    player.play()
    player.act(page.locator("#undo").click)
    while not player.finished:
        page.click("#hint")
        player.play(page.inner_text(".hint b")[0])
    expect(page.locator("#outcome h2")).to_have_text("You win")
    player.click_new("#review")
    page.wait_for_selector("#note")
    page.wait_for_load_state()
    page.click("#autoplay")
    expect(page.locator("#note h2")).to_have_text("The end")


def test_the_browser_checks_the_reveal_and_an_altered_one_fails(visit):
    player = visit()
    page = player.page
    player.sit_down()
    page.click(".betting .primary")
    player.play("king")
    player.click_new("#review")
    expect(page.locator("#proof-holds")).to_be_visible()
    page.click("#proof-details")
    reveal = page.input_value("#reveal")
    other_nonce = ("1" if reveal[0] == "0" else "0") + reveal[1:]
    for altered in (other_nonce, f"{reveal[:-1]}{int(reveal[-1]) % 5 + 1}"):
        page.fill("#reveal", altered)
        expect(page.locator("#proof-fails")).to_be_visible()
        expect(page.locator("#proof-holds")).to_be_hidden()


def test_a_duel_with_the_reader_waits_for_the_player_and_stays_on_the_page(visit):
    player = visit()
    page = player.page
    page.goto("/lobby/")
    page.click("text=Duel the Reader")
    player.settle()
    page.evaluate("window.neverReloaded = true")
    player.act(page.locator("#card-1").click)
    expect(page.locator("#outcome h2")).to_contain_text("game 1")
    expect(page.locator("#outcome")).to_contain_text("The Reader had not yet seen you")
    player.act(lambda: page.locator("#onward").dblclick(delay=80))
    expect(page.locator(".verdict")).to_contain_text("Sides swapped")
    assert page.evaluate("window.neverReloaded")
