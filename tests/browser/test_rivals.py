"""The ladder, the lessons and the scratch pad, on a phone."""

import pytest
from playwright.sync_api import expect

from games.rivals.lessons import LESSONS
from tests.browser.climber import Climber
from tests.browser.visitor import PHONE

pytestmark = pytest.mark.browser


@pytest.fixture
def stranger(visit):
    return Climber(visit(signed_up=False, viewport=PHONE, reduced_motion="reduce"))


def test_a_stranger_beats_the_kitchen_with_the_pad(stranger):
    stranger.page.goto("/")
    assert [stranger.trial() for _rival in range(3)] == [True] * 3
    expect(stranger.page.locator("#to-trial")).to_have_text("Challenge The Guard")


def test_a_stranger_beats_the_court_by_the_strip(stranger):
    for rival in ("guard", "jester", "mimic", "king"):
        stranger.page.goto(f"/rivals/{rival}/")
        # A good reader loses about one trial in six to the King, and each purse pays for five.
        assert any(stranger.trial() for _attempt in range(5))
    stranger.page.goto("/rivals/")
    expect(stranger.page.locator(".rung .won")).to_have_count(4)


@pytest.mark.parametrize("name", LESSONS)
def test_a_stranger_gets_through_a_lesson(stranger, name):
    for count, _ in enumerate(stranger.lesson(name)):
        assert count < 120
        assert stranger.page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    stranger.page.goto("/rivals/")
    expect(stranger.page.locator("#lessons .won")).to_have_count(1)


def test_the_longest_daily_course_is_won_with_the_pad(stranger):
    page = stranger.page
    page.goto("/daily/")
    stranger.tap("#course-3 button", then="#table")
    stranger.fill_the_pad(int(page.get_attribute("#pad", "data-left")))
    page.reload()
    stranger.eat_by_the_pad()
    expect(page.locator("#outcome.won")).to_be_visible()


def test_the_pad_keeps_its_crosses_by_keyboard_through_a_move_and_a_reload(visit):
    player = visit(viewport=PHONE, reduced_motion="reduce")
    page = player.page
    player.start_pizza("perfect", "pile=40&first=me&max_bite=6")
    player.tab_to("#pad summary")
    page.keyboard.press("Enter")
    player.tab_to("[name=pad-row]")
    for key in ("ArrowUp", "Tab", "Tab", "Space"):
        page.keyboard.press(key)
    crossed = page.locator("#pad [type=checkbox]:checked")
    expect(crossed).to_have_attribute("value", "2 2")
    player.play(3)
    expect(page.locator("#pad .in-hand th")).to_have_text(page.get_attribute("#pad", "data-left"))
    expect(page.locator("#pad .in-reach")).to_have_count(5)
    page.reload()
    expect(crossed).to_have_attribute("value", "2 2")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    page.click("#wipe")
    expect(crossed).to_have_count(0)


def test_a_row_that_is_scrolled_to_just_after_a_live_update_takes_a_tap(visit):
    player = visit(viewport=PHONE, reduced_motion="reduce")
    player.start_pizza("perfect", "pile=40&first=me")
    player.unhurried(player.page.locator("#pad summary").click)
    row = player.page.evaluate("""async () => {
        const rows = document.getElementById("pad-rows");
        rows.scrollIntoView({ block: "center" });
        const radio = rows.querySelector("[type=radio][value='2']");
        const { x, y } = radio.getBoundingClientRect();
        dispatchEvent(new Event("online"));
        await new Promise((shown) => document.addEventListener("live:shown", shown));
        rows.scrollTop -= 5 * radio.closest("tr").offsetHeight;
        const tap = { bubbles: true, cancelable: true, detail: 1, clientX: x + 5, clientY: y + 5 };
        document.elementFromPoint(x + 5, y + 5).dispatchEvent(new MouseEvent("click", tap));
        return rows.querySelector(".in-hand th").innerText.trim();
    }""")
    assert row == "7"


def test_a_lessons_step_is_done_by_keyboard_and_survives_a_reload(visit):
    player = visit(signed_up=False, viewport=PHONE)
    page = player.page
    page.goto("/learn/endings/?step=3")
    player.tab_to("#start-me")
    page.keyboard.press("Enter")
    expect(page.locator(".bite:focus")).to_have_count(1)
    page.reload()
    page.keyboard.press("3")
    expect(page.locator("#announcer")).to_contain_text("Eating 3 leaves 2.")
    expect(page.locator("#onward")).to_be_focused()


def test_the_way_to_the_pad_is_on_the_first_screen_and_leads_to_its_first_row(stranger):
    stranger.page.goto("/rivals/chef/")
    stranger.tap("#to-trial", then="#deal")
    expect(stranger.page.locator("#to-pad")).to_be_in_viewport(ratio=0.5)
    stranger.tap("#to-pad")
    for part in ("#pad thead", "#pad [type=radio][value='1']", "#pad p"):
        expect(stranger.page.locator(part)).to_be_in_viewport(ratio=0.6)
