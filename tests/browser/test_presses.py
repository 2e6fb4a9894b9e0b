"""Only the move that was meant, and every move that was."""

import pytest
from playwright.sync_api import expect

from tests.browser.network import is_scripted
from tests.browser.test_catching_up import finish
from tests.browser.visitor import LEGAL, PHONE

pytestmark = pytest.mark.browser

UNDER = "([x, y]) => document.elementFromPoint(x, y).closest('a, button')?.id"
OFF_SCREEN = """(selector) => [...document.querySelectorAll(selector)]
    .map((element) => element.getBoundingClientRect())
    .map((box) => box.top < 0 || box.bottom > innerHeight || box.right > innerWidth)"""


def lobby_challenge(caller, **terms):
    return caller.post("/challenges", **{"game": "pizza", "lobby": True} | terms)["id"]


def test_a_card_pressed_just_as_the_rival_chooses_is_played(visit, rival):
    player = visit()
    code = player.join_table(rival, "duel")
    player.page.mouse.move(*player.centre_of("#card-3"))
    player.page.mouse.down()
    player.shows(rival.move(code, "citizen"))
    player.page.mouse.up()
    expect(player.page.locator("#table")).to_have_attribute("data-seen", "1", timeout=5000)
    player.settle()
    place = player.centre_of("#card-3")
    player.shows(rival.move(code, "citizen"))
    player.page.mouse.click(*place)
    expect(player.page.locator("#table")).to_have_attribute("data-seen", "2", timeout=5000)


def test_a_turned_card_is_never_labelled_as_the_next_choice(visit, rival):
    player = visit(poor_network=True)
    code = player.join_table(rival, "duel")
    player.play("citizen")
    player.network.fate = lambda head: 1.0 if is_scripted(head) else None
    rival.move(code, "citizen")
    player.shows(rival.move(code, "citizen"))
    player.page.wait_for_selector(".place.far .chosen")
    assert "Citizen" not in player.page.inner_text(".place.far")
    expect(player.page.locator(".spent li")).to_have_count(1)


def test_a_scrolled_phone_stays_where_it_is(visit, rival):
    player = visit(viewport={"width": 390, "height": 720}, has_touch=True, is_mobile=True)
    code = player.join_table(rival, "duel")
    player.page.evaluate("scrollTo(0, 70)")
    for _ in range(2):
        player.act(lambda: player.page.touchscreen.tap(*player.centre_of("#card-3")))
        player.shows(rival.move(code, "citizen"))
        player.settle()
        assert player.page.evaluate("scrollY") == 70


@pytest.mark.parametrize("size", [(640, 320), (844, 340)])
def test_on_its_side_a_phone_shows_the_board_and_the_controls(visit, size):
    player = visit(viewport=dict(zip(("width", "height"), size, strict=True)))
    player.start_pizza(options="pile=30&max_bite=6&first=me")
    assert player.page.evaluate(OFF_SCREEN, ".tray, .bites, #undo") == [False] * 3
    player.sit_down()
    assert player.page.evaluate(OFF_SCREEN, ".sides, .betting .primary") == [False] * 2
    player.page.click(".betting .primary")
    player.settle()
    assert player.page.evaluate(OFF_SCREEN, ".felt, .hand") == [False] * 2
    player.play("king")
    assert player.page.evaluate(OFF_SCREEN, "#outcome") == [False]


def test_the_keypad_bites_only_as_digits(visit):
    player = visit()
    player.start_pizza("hotseat", "pile=20")
    press = "(key) => document.dispatchEvent(new KeyboardEvent('keydown', key))"
    for key, code, shift in [("ArrowDown", "Numpad2", False), ("@", "Digit2", True)]:
        player.page.evaluate(press, {"key": key, "code": code, "shiftKey": shift})
    player.act(lambda: player.page.evaluate(press, {"key": "3", "code": "Numpad3"}))
    player.act(lambda: player.page.evaluate(press, {"key": "&", "code": "Digit1"}))
    expect(player.page.locator(".story")).to_contain_text("16 pizzas left")


@pytest.mark.parametrize("finished", [False, True])
def test_a_double_tap_on_undo_takes_back_one_turn(visit, finished):
    player = visit(viewport={"width": 390, "height": 720})
    match = player.api.post("/pizza", opponent="easy", pile=30, first=True)
    while match["legal"] and (finished or match["turn"] < 5):
        before, match = match, player.api.move(match["id"])
    player.open(f"/matches/{match['id']}/")
    # A result's buttons take no press at first.
    player.page.hover("#undo")
    # The second tap follows the first one's answer at once, however busy the machine is.
    player.page.evaluate(
        """([x, y]) => {
        const click = { bubbles: true, cancelable: true, detail: 1, clientX: x, clientY: y };
        const under = () => document.elementFromPoint(x, y);
        const tap = () => under().dispatchEvent(new MouseEvent("click", click));
        const start = Date.now();
        const answered = new MutationObserver(() => {
            answered.disconnect();
            Date.now = () => start + 250;
            setTimeout(tap, 20);
        });
        answered.observe(main, { childList: true, subtree: true });
        tap() }""",
        player.centre_of("#undo"),
    )
    player.page.wait_for_selector(f"#table:not([data-version='{match['version']}'])")
    player.page.wait_for_timeout(1000)
    assert player.api.get(f"/matches/{match['id']}")["turn"] == before["turn"]


@pytest.mark.own_site
def test_the_lobby_holds_still_under_the_mouse(visit, rival):
    player = visit(viewport={"width": 1280, "height": 1400})
    above, wanted = lobby_challenge(rival), lobby_challenge(rival)
    player.open("/lobby/")
    place = player.centre_of(f"#accept-{wanted}")
    player.page.mouse.move(*place)
    rival.post(f"/challenges/{above}/withdraw")
    for code in (lobby_challenge(rival), lobby_challenge(rival, opponent=player.name)):
        player.page.wait_for_selector(f"#accept-{code}")
        assert player.page.evaluate(UNDER, place) == f"accept-{wanted}"
    player.page.mouse.move(0, 0)
    expect(player.page.locator(f"#accept-{above}")).to_have_count(0)
    expect(player.page.locator("#lobby li").first).to_contain_text("For you")


@pytest.mark.own_site
def test_a_finger_already_on_its_way_does_not_accept_what_slid_under_it(visit, rival):
    player = visit(viewport={"width": 390, "height": 1400}, has_touch=True, is_mobile=True)
    gone, other = lobby_challenge(rival), lobby_challenge(rival)
    player.open("/lobby/")
    place = player.centre_of(f"#accept-{gone}")
    # No time passes in the page, so the tap is a quick one on any machine.
    player.page.evaluate("() => { const now = Date.now(); Date.now = () => now + window.later }")
    player.page.evaluate("window.later = 0")
    rival.post(f"/challenges/{gone}/withdraw")
    expect(player.page.locator(f"#accept-{gone}")).to_have_count(0)
    assert player.page.evaluate(UNDER, place) == f"accept-{other}"
    player.page.touchscreen.tap(*place)
    player.page.wait_for_timeout(500)
    assert rival.get(f"/challenges/{other}")["status"] == "open"
    player.page.evaluate("window.later = 1000")
    player.page.touchscreen.tap(*place)
    player.settle()


def test_an_offer_turns_rematch_into_accept_and_puts_decline_elsewhere(visit):
    one, other = visit(), visit()
    other.open(f"/matches/{finish(one, other.api)}/")
    box = one.page.locator("#onward").bounding_box()
    other.page.click("#onward")
    expect(one.page.locator("#onward")).to_have_text("Accept")
    assert one.page.locator("#onward").bounding_box() == box


def test_resign_stays_open_when_the_rival_moves(visit, rival):
    player = visit()
    code = player.join_table(rival, moves_first=False)
    player.page.click("#resign")
    player.shows(rival.move(code))
    player.page.wait_for_selector(LEGAL)
    assert player.page.is_visible("#confirm-resign")
    expect(player.page.locator("#resign")).to_be_focused()


def test_a_held_key_is_one_press_and_a_result_comes_into_view(visit):
    player = visit(viewport=PHONE)
    match = player.api.post("/pizza", opponent="easy", pile=30, first=True)
    for _ in range(3):
        player.api.move(match["id"])
    player.open(f"/matches/{match['id']}/")
    player.page.focus("#undo")
    for _ in range(8):
        player.page.keyboard.down("Enter")
        player.page.wait_for_timeout(200)
    player.page.keyboard.up("Enter")
    assert player.api.get(f"/matches/{match['id']}")["turn"] == 5
    # No time passes in the page, so the taps are close together on any machine.
    player.page.evaluate("() => { window.now = Date.now; const at = now(); Date.now = () => at }")
    player.press(lambda: player.page.dblclick("#resign", delay=50))
    player.page.evaluate("() => { Date.now = now }")
    player.page.evaluate("scrollTo(0, 600)")
    player.act(player.page.locator("#confirm-resign").click)
    expect(player.page.locator(".seats")).to_be_in_viewport()
