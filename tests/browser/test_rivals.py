"""The ladder, the lessons and the marks on the pile, on a phone."""

from operator import attrgetter

import pytest
from playwright.sync_api import expect

from games.rivals.ladder import RIVALS
from games.rivals.lessons import LESSONS
from tests.browser.climber import Climber
from tests.browser.visitor import PHONE

pytestmark = pytest.mark.browser


@pytest.fixture
def stranger(visit):
    return Climber(visit(signed_up=False, viewport=PHONE, reduced_motion="reduce"))


def test_a_stranger_follows_the_path_by_marks_and_strip_and_is_crowned(stranger):
    page, met = stranger.page, []
    page.goto("/")
    attempts = 0
    # A good reader loses about one trial in six to the King, and each purse pays for five.
    while not page.locator("#coronation").count():
        assert (attempts := attempts + 1) < len(RIVALS) + 8
        if stranger.trial():
            met.append(page.inner_text(".portrait h1").split()[1])
    assert met == [
        str(rival.name).split()[1] for rival in sorted(RIVALS.values(), key=attrgetter("step"))
    ]
    expect(page.locator("#to-lobby")).to_be_in_viewport()
    page.goto("/rivals/")
    stranger.tap("#the-crown a", then="#coronation")


@pytest.mark.parametrize("name", LESSONS)
def test_a_stranger_gets_through_a_lesson(stranger, name):
    for count, _ in enumerate(stranger.lesson(name)):
        assert count < 120
        assert stranger.page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        action = stranger.page.locator("#lesson :is(button, #onward)").last
        expect(action).to_be_in_viewport(ratio=1)
    stranger.page.goto("/rivals/")
    expect(stranger.page.locator("#lessons .won")).to_have_count(1)


def test_the_longest_daily_course_is_won_by_the_players_own_marks(stranger):
    page = stranger.page
    page.goto("/daily/")
    stranger.tap("#course-3 button", then="#table")
    stranger.mark_the_pile()
    page.reload()
    stranger.eat_by_the_marks()
    expect(page.locator("#outcome.won")).to_be_visible()


def own_marks(page):
    marked = page.locator("#own-marks .marking:not([data-mark=''])")
    return dict(marked.evaluate_all("all => all.map(({dataset: d}) => [+d.place, d.mark])"))


def test_marks_are_made_by_keyboard_and_last_through_a_move_a_reload_and_a_wipe(visit):
    player = visit(viewport=PHONE, reduced_motion="reduce")
    page, made = player.page, {1: "skull", 2: "skull", 4: "2", 5: "skull"}
    player.start_pizza("perfect", "pile=40&first=me&max_bite=6")
    player.tab_to("#to-pad")
    for key in ("Enter", "ArrowRight", "2"):
        page.keyboard.press(key)
    expect(page.locator("#pad-reading")).to_contain_text("Eating 1 lands on pizza 4: 2.")
    player.tab_to("#mark-skull")
    page.keyboard.press("Enter")
    assert (own_marks(page), page.get_attribute("#table", "data-seen")) == (made, "0")
    player.play(3)
    expect(page.locator("#own-marks .marking:not([data-bite=''])")).to_have_count(5)
    page.reload()
    player.unhurried(page.locator("#to-pad").click)
    page.click("#wipe")
    assert own_marks(page) == {1: "skull", 2: "skull"}
    page.click("#unwipe")
    assert own_marks(page) == made


def test_forty_pizzas_their_marks_and_the_bites_are_on_one_phone_screen(visit):
    player = visit(viewport=PHONE, reduced_motion="reduce")
    page = player.page
    player.start_pizza("perfect", "pile=40&first=me&max_bite=6")
    player.unhurried(page.locator("#own-marks [data-place='40']").click)
    for part in ("#tray", "#mark-skull", "#mark-none", "#bite-6"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.locator(".slot use").last.bounding_box()["width"] >= 36
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_stored_crosses_show_as_marks(visit):
    player = visit(viewport=PHONE, reduced_motion="reduce")
    player.start_pizza("perfect", "pile=12&first=me")
    crosses = ["1 2", "1 3", "5 3", "6 1", "6 2", "6 3", "7 1", "7 2"]
    key = player.page.get_attribute("#pad", "data-key")
    player.page.evaluate("([k, v]) => localStorage[k] = JSON.stringify(v)", [key, crosses])
    player.page.reload()
    expect(player.page.locator("#own-marks [data-mark='3']")).to_have_count(1)
    assert own_marks(player.page) == {1: "skull", 2: "skull", 5: "3", 6: "skull"}


def test_a_tap_on_a_rounds_cards_picks_that_round(stranger):
    stranger.page.goto("/learn/mixing/?step=5")
    stranger.answer(".rounds li:last-child .kings")
    expect(stranger.page.locator(".rounds li:last-child .kings .card")).to_have_count(2)


def test_a_lessons_result_waits_for_its_scene_and_is_saved_at_once(visit):
    player = visit(signed_up=False, viewport=PHONE)
    page = player.page
    page.goto("/learn/endings/?step=4")
    page.evaluate("""() => new MutationObserver(() => {
        const found = document.getElementById("found");
        if (found) window.firstSight ??= getComputedStyle(found).visibility;
    }).observe(document.body, { childList: true, subtree: true })""")
    page.keyboard.press("3")
    expect(page.locator("#announcer")).to_contain_text("That is the whole trick.")
    assert page.evaluate("firstSight") == "hidden"
    expect(page.locator("#onward")).to_be_focused()
    page.goto("/learn/endings/")
    expect(page.locator("#lesson .chip")).to_have_text("5/6")
