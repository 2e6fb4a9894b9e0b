"""Forms that lead to another page, on a poor network and under a hasty finger."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE

pytestmark = pytest.mark.browser


def test_a_guest_whose_answer_is_lost_reaches_the_table_unaided(visit):
    host, guest = visit(), visit(signed_up=False, poor_network=True)
    guest.page.goto(host.challenge().removeprefix(host.site.url))
    guest.page.fill("[name=nickname]", "Gina")
    guest.network.next_request("POST", "unanswered")
    guest.page.click("#walking-in button")
    expect(guest.page.locator("#resign, #abort")).to_have_count(1)
    assert guest.network.harmed == ["unanswered"]


def test_a_slow_form_says_so_and_a_lost_preview_does_not(visit):
    player = visit(poor_network=True, viewport=PHONE)
    page, bar = player.page, player.page.locator("#trouble")
    player.sit_down()
    page.route("**/*stake=300*", lambda route: route.abort())
    with page.expect_event("requestfailed"):
        page.fill("#id_stake", "300")
    page.fill("#id_stake", "400")
    expect(page.locator("#pays-king")).to_contain_text("800")
    assert bar.inner_text() == ""

    held = []
    page.route(page.url, lambda route: held.append(route))
    page.click("label:has([value=king])")
    page.click(".betting .primary")
    expect(bar).to_contain_text("No answer from the server yet")
    held[0].continue_()
    page.wait_for_selector("#table")


def test_a_deal_that_the_form_and_the_balance_both_hear_of_loads_its_table_once(visit):
    player = visit()
    page, posts, starts = player.page, [], []
    player.sit_down()
    page.route(page.url, lambda route: posts.append((route, route.fetch())))
    page.route("**/matches/*/", lambda route: starts.append(route))
    page.click(".betting .primary", no_wait_after=True)
    for _ in range(1000):
        if posts and starts:
            break
        page.wait_for_timeout(20)
    route, answer = posts[0]
    route.fulfill(response=answer)
    page.wait_for_timeout(1000)
    assert len(starts) == 1
    starts[0].continue_()
    page.wait_for_selector("#table")


def test_a_second_tap_leaves_the_focus_on_the_refused_field(visit):
    player = visit(viewport=PHONE)
    page = player.page
    page.goto("/rooms/")
    # No time passes in the page, so the taps are close together on any machine.
    page.evaluate("() => { const now = Date.now(); Date.now = () => now }")
    page.fill("[name=code]", "AAAAAA")
    place = player.centre_of("#join")
    page.mouse.click(*place)
    expect(page.locator("[name=code][aria-invalid=true]")).to_be_focused()
    page.mouse.click(*place)
    expect(page.locator("[name=code]")).to_be_focused()


def test_a_press_on_retry_outlasts_a_step_of_autoplay(visit):
    player = visit(viewport={"width": 1366, "height": 1200})
    match = player.api.post("/pizza", opponent="perfect", pile=30, first=True)
    while match["legal"]:
        match = player.api.move(match["id"])
    page = player.page
    page.goto(f"/matches/{match['id']}/review/?step=1")
    held = []
    page.route("**/review/?step=*&from=2", lambda route: held.append(route), times=1)
    page.click("#autoplay")
    while not held:
        expect(page.locator("#autoplay")).to_have_attribute("aria-pressed", "true")
        page.wait_for_timeout(100)
    page.hover("#retry")
    page.mouse.down()
    # One step arrives during the press, and another falls due.
    with page.expect_response(held[0].request.url):
        held[0].continue_()
    page.wait_for_timeout(2000)
    page.mouse.up()
    page.wait_for_selector("#table")
