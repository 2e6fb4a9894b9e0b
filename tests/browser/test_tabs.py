"""A browser with several tabs or windows is one player."""

from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from tests.browser.test_meeting import COUNT_CHIMES
from tests.browser.visitor import LEGAL

pytestmark = pytest.mark.browser

NOTE_SPEAKER = """const Speaker = AudioContext;
window.AudioContext = function () { return window.speaker = new Speaker() }"""
SLOW_SPEAKER = """const { resume } = Speaker.prototype;
Speaker.prototype.resume = async function () {
    await new Promise((resolve) => setTimeout(resolve, 600));
    window.wokeSlowly = true;
    return resume.call(this);
}"""


def tabs_of(player, path, count):
    tabs = [player.context.new_page() for _ in range(count)]
    for tab in tabs:
        tab.goto(path)
        tab.click("h1", force=True)
    return tabs


def test_seven_windows_on_one_live_game_hold_one_request_and_a_move_goes_at_once(visit, rival):
    player, held = visit(), set()
    player.context.on("request", lambda sent: "hold=1" in sent.url and held.add(sent))
    for ended in ("requestfinished", "requestfailed"):
        player.context.on(ended, lambda sent: held.discard(sent))
    code = player.join_table(rival, moves_first=False)
    for tab in [player.context.new_page() for _ in range(6)]:
        tab.goto(f"/matches/{code}/")
    most = 0
    for _ in range(30):
        player.page.wait_for_timeout(100)
        most = max(most, len(held))
    assert most == 1
    player.shows(rival.move(code))
    player.play()


def test_one_tab_chimes_and_the_switch_holds_for_all(visit, rival):
    player = visit()
    player.context.add_init_script(COUNT_CHIMES + ";" + NOTE_SPEAKER)
    tabs = tabs_of(player, "/rules/", 3)

    def chimes():
        return sum(tab.evaluate("chimes") for tab in tabs)

    def chimes_after_a_challenge(count):
        rival.post("/challenges", game="pizza", opponent=player.name)
        for tab in tabs:
            expect(tab.locator("#badge-link b")).to_have_text(str(count))
        player.wait_until(chimes)
        tabs[0].wait_for_timeout(800)
        return chimes()

    assert chimes_after_a_challenge(1) == 1
    tabs[2].click("#sound")
    for tab in tabs:
        expect(tab.locator("#sound")).to_have_attribute("aria-pressed", "false")
    assert chimes_after_a_challenge(2) == 1
    assert {tab.evaluate("speaker.state") for tab in tabs} == {"suspended"}


def test_a_game_that_starts_while_you_wait_chimes_and_then_the_speaker_rests(visit, rival):
    player = visit()
    player.context.add_init_script(COUNT_CHIMES + ";" + NOTE_SPEAKER)
    code = player.challenge().strip("/").rpartition("/")[2]
    rival.post(f"/challenges/{code}/accept")
    player.settle()
    player.page.wait_for_function("() => chimes && speaker.state === 'running'", polling=50)
    player.page.wait_for_function("() => speaker.state === 'suspended'", polling=200)
    assert player.page.evaluate("chimes") == 1


def test_the_chime_waits_for_a_slow_speaker(visit, rival):
    player = visit()
    player.context.add_init_script(COUNT_CHIMES + ";" + NOTE_SPEAKER + ";" + SLOW_SPEAKER)
    (tab,) = tabs_of(player, "/rules/", 1)
    tab.evaluate("speaker.suspend()")
    rival.post("/challenges", game="pizza", opponent=player.name)
    player.wait_until(lambda: tab.evaluate("chimes"))
    assert tab.evaluate("[chimes, wokeSlowly]") == [1, True]


def test_a_round_sends_one_tab_to_the_table(visit, rival):
    room, player = rival.post("/rooms", name="3B"), visit()
    player.api.post("/rooms/join", code=room["code"], nickname="Zoe")
    tabs = [*tabs_of(player, f"/rooms/{room['id']}/", 2), *tabs_of(player, "/rules/", 2)]
    rival.post(f"/rooms/{room['id']}/rounds", number=1, game="pizza", seconds_per_move=120)
    tabs[0].wait_for_timeout(10_000)
    assert sum("/matches/" in tab.url for tab in tabs) == 1
    stayed = next(tab for tab in tabs if "/rooms/" in tab.url)
    expect(stayed.locator("#what-next")).to_have_text("Your game is open in another tab.")
    stayed.click("#to-table")
    stayed.wait_for_selector("#table")


def test_an_answer_that_stood_in_a_queue_does_not_move_the_clock(visit, rival):
    player = visit(poor_network=True)
    code = player.join_table(rival, seconds_per_move=50)
    waiting = []
    player.page.route("**/moves/*", lambda route: waiting.append(route), times=1)
    player.page.locator(LEGAL).first.click()
    player.page.wait_for_timeout(2200)
    # On a busy machine the page may have given that request up, and sent the move again.
    with suppress(Error):
        waiting[0].continue_()
    first_sight = "() => table.dataset.hold && document.querySelector('.clock').innerText"
    assert player.page.wait_for_function(first_sight).json_value() in ("0:50", "0:49")
    assert rival.get(f"/matches/{code}")["legal"]
