"""Chromium, made to lack what older Safaris lack."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE

pytestmark = pytest.mark.browser
RATIONED = """const replace = history.replaceState.bind(history);
history.replaceState = (...all) => {
    if (window.rationed) throw Error("Too many");
    replace(...all);
}"""


def test_the_menu_closes_on_a_tap_outside_where_a_popover_would_not(visit):
    page = visit(viewport=PHONE).page
    page.goto("/rules/")
    page.evaluate("menu.popover = 'manual'")
    page.click(".menu-button")
    expect(page.locator("#menu")).to_be_visible()
    page.mouse.click(5, 620)
    expect(page.locator("#menu")).to_be_hidden()


def test_the_replay_goes_on_and_its_address_catches_up_when_that_is_rationed(visit):
    player = visit()
    player.context.add_init_script(RATIONED)
    code = player.api.post("/pizza", opponent="easy")["id"]
    player.api.move(code), player.api.post(f"/matches/{code}/resign")
    player.page.goto(f"/matches/{code}/review/?step=0")
    player.page.evaluate("window.rationed = true")
    for step in (1, 2):
        player.page.keyboard.press("ArrowRight")
        player.page.wait_for_selector(f"#frame[data-step='{step}']")
    player.page.evaluate("window.rationed = false")
    player.page.wait_for_url("**/review/?step=2")
