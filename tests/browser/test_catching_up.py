"""Whatever is lost on the way, a page comes to show what the server holds."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.network import is_scripted
from tests.browser.visitor import LEGAL, OFFLINE, REACTION_MS

pytestmark = pytest.mark.browser

REFUSE_EVERYTHING = """
const refuse = () => { throw new DOMException("Refused", "SecurityError") };
for (const name of ["sessionStorage", "localStorage"])
    Object.defineProperty(window, name, { get: refuse });
Object.defineProperty(document, "cookie", { get: refuse, set: refuse });
history.replaceState = refuse;
window.WebSocket = class { constructor() { refuse() } };
"""


def win_first_game(player, rival, code):
    is_king = "king" in player.api.get(f"/matches/{code}")["legal"]
    rival.move(code, "citizen" if is_king else "king")
    return player.api.move(code, "king" if is_king else "slave")["next"]


def finish(player, rival):
    code = player.join_table(rival)
    rival.post(f"/matches/{code}/resign")
    player.page.wait_for_selector("#outcome")
    player.settle()
    player.page.wait_for_timeout(REACTION_MS)
    return code


def test_a_move_costs_two_requests(visit):
    """The benchmarks' pages count on this. The rival's is the one that the server was holding."""
    one, other = visit(poor_network=True), visit(poor_network=True)
    code = one.join_table(other.api)
    other.open(f"/matches/{code}/")
    # A table also asks when it has heard nothing for some seconds. That is not the move's cost.
    one.page.evaluate("table.dataset.poll = 600; dispatchEvent(new Event('online'))")
    one.page.wait_for_timeout(1500)
    # The move follows a fresh held request, so that this does not run out meanwhile.
    other.network.heads.clear()
    other.wait_until(lambda: any(b"&hold=1" in head for head in other.network.heads))
    one.network.heads.clear(), other.network.heads.clear()
    one.play()
    expect(other.page.locator(".status")).to_contain_text("Your move")
    expect(other.page.locator("#badge")).to_contain_text("Your move 1")
    expect(one.page.locator("#badge")).to_be_empty()
    one.wait_until(lambda: len(one.network.heads) >= 2)
    other.page.wait_for_timeout(300)
    made = [(head.split(b"?")[0].decode(), b"&hold=1" in head) for head in one.network.heads]
    assert made == [(f"POST /matches/{code}/moves/", False), (f"GET /matches/{code}/", True)]
    assert other.network.heads == []


def test_a_page_asks_again_after_loading_only_if_it_missed_a_notice(visit, rival):
    player = visit(poor_network=True)
    player.open("/rules/")
    # Longer than a page waits while it has no socket.
    player.page.wait_for_timeout(3000)
    assert [head for head in player.network.heads if b"?part=1" in head] == []

    def after_a_challenge(route):
        rival.post("/challenges", game="pizza", opponent=player.name)
        player.page.wait_for_timeout(300)
        route.continue_()

    player.page.route("**/js/socket.js", after_a_challenge, times=1)
    player.open("/rules/")
    expect(player.page.locator("#badge")).to_contain_text("Challenges 1", timeout=5000)


def test_a_press_does_not_wait_for_a_held_request_and_a_hidden_tab_holds_none(visit, rival):
    player = visit(poor_network=True)
    page, code = player.page, player.join_table(rival, moves_first=False)
    page.click("#resign")
    page.evaluate("Object.defineProperty(document, 'hidden', {value: true, configurable: true})")
    with page.expect_request(lambda sent: f"/{code}/?" in sent.url) as unseen:
        pass
    assert "hold" not in unseen.value.url
    with page.expect_request(lambda sent: sent.url.endswith("&hold=1")) as holding:
        page.evaluate("delete document.hidden; dispatchEvent(new Event('online'))")
    page.click("#confirm-resign")
    page.wait_for_selector("#outcome")
    assert holding.value.failure == "net::ERR_ABORTED"


@pytest.mark.parametrize(
    "fate",
    [
        "reset",
        "portal",
        "hung",
    ],
)
def test_the_one_fetch_after_the_rivals_move_fails(visit, rival, fate):
    player = visit(poor_network=True)
    code = player.join_table(rival, moves_first=False)
    # It is the request that the server would have held.
    player.network.next_request(f"GET /matches/{code}/", fate)
    player.wait_until(lambda: player.network.harmed)
    rival.move(code)
    expect(player.page.locator(".status")).to_contain_text("Your move", timeout=7000)
    assert player.network.harmed == [fate]


def test_a_socket_that_dies_without_a_word(visit, rival):
    player = visit(poor_network=True)
    code = player.join_table(rival, moves_first=False)
    player.network.socket_fate = lambda: "muted"
    rival.move(code)
    expect(player.page.locator(".status")).to_contain_text("Your move", timeout=12_000)


@pytest.mark.parametrize("trouble", ["offline", "reload"])
def test_the_next_game_of_a_duel_comes_despite(visit, rival, trouble):
    player = visit(poor_network=True)
    following = win_first_game(player, rival, player.join_table(rival, "duel"))
    expect(player.page.locator("#outcome")).to_contain_text("The next game starts in a moment")
    if trouble == "reload":
        player.page.reload()
    else:
        player.network.fate = lambda head: "reset"
        player.page.wait_for_timeout(4500)
        player.network.heal()
    expect(player.page.locator("#table")).to_have_attribute("data-match", following)
    assert player.page.url.endswith(f"/matches/{following}/")


@pytest.mark.parametrize(
    "fate",
    [
        "unanswered",
        *(f for f in ("reset", "gateway", "trouble")),
    ],
)
def test_a_move_is_played_once_whatever_becomes_of_its_request(visit, fate):
    player = visit(poor_network=True)
    player.start_pizza("hotseat", "pile=20&first=me")
    player.network.next_request("POST", fate)
    player.network.socket_fate = lambda: "muted"
    player.play(2)
    assert player.network.harmed == [fate]
    expect(player.page.locator(".story")).to_contain_text("18 pizzas left")
    assert player.page.inner_text("#trouble").strip() == ""


def test_a_lost_login_is_told_and_the_seat_comes_back_with_the_next(visit, rival):
    player = visit()
    code = player.join_table(rival, moves_first=False)
    player.context.clear_cookies()
    rival.move(code)
    expect(player.page.locator("#stage")).to_contain_text("no longer logged in")
    expect(player.page.locator("#stage")).to_contain_text("The clock is still running")
    other_tab = player.context.new_page()
    other_tab.goto(player.page.get_attribute("#lost-seat a", "href"))
    player.log_in(other_tab)
    assert other_tab.url == player.page.url
    player.page.wait_for_selector(LEGAL)
    expect(player.page.locator("#resign")).to_be_visible()
    player.play()


def test_a_lost_csrf_cookie_costs_no_move(visit):
    player = visit()
    player.tolerated = ("403",)
    player.start_pizza("hotseat", "pile=20")
    player.context.clear_cookies(name="csrftoken")
    player.play(2)
    expect(player.page.locator(".story")).to_contain_text("18 pizzas left")


def test_the_lobby_leads_to_a_challenge_that_was_accepted(visit, rival):
    player = visit()
    challenge = player.api.post("/challenges", game="pizza")["id"]
    player.open("/lobby/")
    code = rival.post(f"/challenges/{challenge}/accept")["id"]
    player.click_new(f"#lobby a[href='/matches/{code}/']")
    expect(player.page.locator("#table")).to_have_attribute("data-match", code)


@pytest.mark.parametrize("cause", ["expiry", "a block"])
def test_a_rematch_offer_that_closes_leaves_both_tables(visit, served, cause):
    one, other = visit(), visit()
    code = finish(one, other.api)
    other.open(f"/matches/{code}/")
    one.page.click("#onward")
    for person in (one, other):
        person.page.wait_for_selector("#withdraw")
    if cause == "expiry":
        with closing(sqlite3.connect(served.data_dir / "poison-crown.sqlite3")) as data, data:
            data.execute("UPDATE games_challenge SET expires_at = created_at WHERE rematch_of_id")
    else:
        profile = other.context.new_page()
        profile.goto(f"/players/{one.name}/")
        profile.click("[name=blocked]")
    for person in (one, other):
        expect(person.page.locator("#withdraw")).to_have_count(0, timeout=12_000)
    expect(other.page.locator("#onward:enabled")).to_have_text("Rematch")
    # A block looks like a refusal, after which the rematch cannot be offered again.
    expect(one.page.locator("#onward:enabled")).to_have_count(int(cause == "expiry"))
    expect(other.page.locator("#outcome")).to_contain_text("no longer open")


def test_a_browser_and_a_proxy_that_refuse_all_they_can(visit, rival):
    player = visit(poor_network=True)
    player.context.add_init_script(REFUSE_EVERYTHING)
    player.network.fate = lambda head: "stripped" if is_scripted(head) else None
    code = player.join_table(rival, "duel")
    player.play("citizen")
    player.shows(rival.move(code, "citizen"))
    following = win_first_game(player, rival, code)
    expect(player.page.locator("#table")).to_have_attribute("data-match", following)
    player.page.goto(f"/matches/{player.api.post('/reader')['id']}/")
    player.play("citizen")


def test_a_page_whose_scripts_never_came_offers_its_refresh_link(visit, rival):
    player = visit()
    player.tolerated = OFFLINE
    player.context.route("**/morph.js", lambda route: route.abort())
    player.page.goto(f"/matches/{rival.meet(player.api, 'duel')['id']}/")
    expect(player.page.locator(".status a")).to_be_visible()
    player.play("citizen")


def test_a_portals_page_takes_the_place_of_nothing_and_accept_is_repeated(visit, rival):
    player = visit(poor_network=True)
    code = rival.post("/challenges", game="pizza", opponent=player.name)["id"]
    player.open("/lobby/")
    player.network.next_request("POST", "portal")
    player.page.click(".challenge-form .primary")
    expect(player.page.locator("#trouble")).to_contain_text("No answer came")
    player.network.next_request("POST", "unanswered")
    player.page.click(f"#accept-{code}")
    player.settle()
    assert player.network.harmed == ["portal", "unanswered"]


def test_a_declined_rematch_is_not_offered_again_by_a_repeat(visit, rival):
    player = visit(poor_network=True)
    finish(player, rival)
    player.network.fate = lambda head: "unanswered" if head.startswith(b"POST") else "reset"
    player.page.click("#onward")
    expect(player.page.locator("#trouble")).to_contain_text("keeps trying")
    (offer,) = [each for each in rival.get("/challenges")["items"] if each["opponent"]]
    rival.post(f"/challenges/{offer['id']}/withdraw")
    player.network.heal()
    expect(player.page.locator("#outcome")).to_contain_text("declined")
    player.settle()
    assert not any(each["opponent"] for each in rival.get("/challenges")["items"])
