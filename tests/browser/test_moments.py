"""What is seen and heard while a move plays out, and what a first screen holds."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import LEGAL, PHONE

pytestmark = pytest.mark.browser

COUNT_SOUNDS = """window.tones = window.noises = 0;
for (const [kind, name] of [[OscillatorNode, "tones"], [AudioBufferSourceNode, "noises"]]) {
  const start = kind.prototype.start;
  kind.prototype.start = function (at) { window[name]++; start.call(this, at) };
}"""
# Everything that could tell the result, at the moment that the server's answer is drawn.
NOTE_THE_ANSWER = """(selectors) => new MutationObserver((_changes, observer) => {
  if (!document.getElementById("outcome")) return;
  observer.disconnect();
  const shown = (selector) => [...document.querySelectorAll(selector)]
    .some((each) => getComputedStyle(each).visibility === "visible");
  window.atOnce = {
    focus: document.activeElement.id, tones, title: document.title,
    said: document.getElementById("announcer").textContent,
    shown: selectors.filter(shown),
  };
}).observe(document.getElementById("table"), { childList: true, subtree: true })"""
TELLS = [
    "#outcome", ".face .after", "#talk", ".tally .after", ".verdict", ".upset-scene",
    ".flip .card > span", ".log .after",
]  # fmt: skip
WATCHING = ".tags .stand-in"


def before_the_deciding_card(player):
    """Playing the king at once always decides. All in, it is given the longest wait."""
    player.context.add_init_script(COUNT_SOUNDS)
    player.sit_down()
    player.page.check("[name=side][value=king]", force=True)
    player.page.fill("#id_stake", "100000")
    player.unhurried(player.page.locator(".betting .primary").click)
    player.settle()
    player.page.evaluate(NOTE_THE_ANSWER, TELLS)
    return player.page.locator(f"{LEGAL}[value=king]").click


def test_nothing_tells_the_result_before_the_cards_turn(visit):
    player = visit()
    play = before_the_deciding_card(player)
    title = player.page.title()
    player.act(play)
    assert player.page.evaluate("atOnce") == {
        "focus": "stage",
        "tones": 0,
        "title": title,
        "said": "",
        "shown": [],
    }
    expect(player.page.locator("#outcome")).to_be_visible()
    expect(player.page.locator("#announcer")).to_contain_text("You ")
    assert min(player.page.evaluate("[tones, noises]")) > 0


def test_a_duels_spectator_keeps_the_old_score_with_its_names_until_the_cards_turn(visit, served):
    king, slave = served.join("a_name_of_twenty_two"), served.join("other_long_long_name")
    match = king.meet(slave, "duel")
    if "king" not in king.get(f"/matches/{match['id']}")["legal"]:
        king, slave = slave, king
    page = visit(signed_up=False, viewport=PHONE).page
    page.add_init_script(COUNT_SOUNDS)
    page.goto(f"/matches/{match['id']}/")
    names = page.locator(".score th").all_inner_texts()
    expect(page.locator("#tally")).to_contain_text(" – ".join(names))
    top = page.locator(".felt").bounding_box()["y"]
    page.evaluate(NOTE_THE_ANSWER, [WATCHING, ".score", ".score td span", "#tally .after"])
    # Or the page would soon go on to the next game.
    page.route(lambda url: "/matches/" in url and match["id"] not in url, lambda route: None)
    king.move(match["id"], "king")
    slave.move(match["id"], "citizen")
    expect(page.locator("#outcome")).to_contain_text("wins game 1")
    assert page.evaluate("atOnce.shown") == [WATCHING, ".score"]
    assert page.locator(".felt").bounding_box()["y"] == top


def test_under_reduced_motion_the_result_simply_appears(visit):
    player = visit(reduced_motion="reduce")
    player.act(before_the_deciding_card(player))
    shown = player.page.evaluate("atOnce.shown")
    assert ("#outcome" in shown, "#talk" in shown, ".upset-scene" in shown) == (True, True, False)


def test_without_scripts_the_result_simply_appears(visit):
    player = visit(java_script_enabled=False)
    session = player.api.post("/sessions", purse=1000)["id"]
    bet = player.api.post(f"/sessions/{session}/bets", number=1, side="king", stake=1000)
    player.api.move(bet["id"], "king")
    player.page.goto(f"/matches/{bet['id']}/?since=0")
    assert player.page.locator("#outcome").is_visible()


@pytest.mark.parametrize("skip", ["tap", "key"])
def test_a_tap_or_a_key_skips_the_wait(visit, skip):
    player = visit()
    play = before_the_deciding_card(player)
    # Long enough that only a skip can end it.
    player.page.evaluate("document.styleSheets[0].insertRule('#table { --end: 600s !important }')")
    player.press(play)
    player.page.wait_for_selector("[data-playing] .turning")
    if skip == "tap":
        player.unhurried(lambda: player.page.mouse.click(*player.centre_of(".middle")))
    else:
        player.page.keyboard.press("Escape")
    player.settle()
    expect(player.page.locator("#outcome")).to_be_visible()


def test_no_later_answer_cuts_the_slaves_scene_short(visit):
    player = visit()
    while True:
        session = player.api.post("/sessions", purse=100)["id"]
        bet = player.api.post(f"/sessions/{session}/bets", number=1, side="king", stake=100)
        if player.api.move(bet["id"], "king")["winner"]:
            break
        player.api.post(f"/sessions/{session}/leave")
    player.context.add_init_script("""window.ended = [];
        addEventListener("animationend", (event) => ended.push(event.animationName))""")
    player.page.goto(f"/matches/{bet['id']}/?since=0")
    player.page.wait_for_function("() => ended.includes('toppled')")
    expect(player.page.locator("#outcome")).to_have_class("outcome lost upset after")


def test_a_bite_sounds_until_the_tables_switch_is_turned_off(visit):
    player = visit()
    player.context.add_init_script(COUNT_SOUNDS)
    player.start_pizza(options="pile=60")
    player.play()
    heard = player.page.evaluate("noises")
    player.press(player.page.locator("#stage #sound").click)
    player.play()
    assert 0 < heard == player.page.evaluate("noises")
    expect(player.page.locator("#sound")).to_have_attribute("aria-pressed", "false")


def test_a_room_starts_silent(visit, rival):
    player, room = visit(), rival.post("/rooms", name="3B")
    player.api.post("/rooms/join", code=room["code"], nickname="Zoe")
    player.page.goto(f"/rooms/{room['id']}/")
    expect(player.page.locator("#sound")).to_have_attribute("aria-pressed", "false")
    rival.post(f"/rooms/{room['id']}/rounds", number=1, game="pizza")
    expect(player.page.locator("#stage #sound")).to_have_attribute("aria-pressed", "false")


def bottom_of(player, selector):
    box = player.page.locator(selector).last.bounding_box()
    return box["y"] + box["height"]


@pytest.mark.parametrize("locale", ["en-GB", "it-IT", "ko-KR"])
def test_both_games_are_on_a_phones_first_screen(visit, locale):
    for signed_up in (False, True):
        player = visit(signed_up=signed_up, viewport=PHONE, locale=locale)
        player.page.goto("/")
        assert bottom_of(player, ".door .primary") <= PHONE["height"]
        for _ in range(6 * signed_up):
            player.api.post("/pizza", opponent="easy")
        player.page.goto("/")
        assert bottom_of(player, "body") <= 3 * PHONE["height"]


def test_a_reviews_board_note_and_buttons_share_a_phones_screen(visit):
    player = visit(viewport=PHONE)
    code = player.api.post("/pizza", opponent="hotseat", pile=11)["id"]
    for bite in (2, 3, 1, 3, 2):
        player.api.move(code, bite)
    player.page.goto(f"/matches/{code}/review/?step=3")
    player.page.click("#to-mistake")
    expect(player.page.locator("#note")).to_contain_text("Mistake")
    assert player.page.locator("#tray").bounding_box()["y"] > 0
    assert bottom_of(player, "#retry") <= PHONE["height"]
