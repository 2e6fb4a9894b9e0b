import pytest
from playwright.sync_api import expect

from tests.browser.visitor import LEGAL, PHONE

pytestmark = pytest.mark.browser

COUNT_CHIMES = """window.chimes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { chimes++; start.call(this, at) }"""


def test_a_sender_leaves_the_friend_accepts_and_they_play_when_the_sender_returns(visit):
    sender, friend = visit(viewport=PHONE), visit(signed_up=False, viewport=PHONE)
    sender.page.goto("/")
    # The page must be running before it can say that it is going.
    with sender.page.expect_response(lambda answer: "own=1" in answer.url):
        sender.page.click("text=Play a friend")
    link = sender.page.input_value("#to-copy")
    sender.page.goto("about:blank")
    friend.page.goto(link)
    friend.page.fill("[name=nickname]", "Zoe")
    friend.page.press("[name=nickname]", "Enter")
    expect(friend.page.locator("h1")).to_have_text(f"{sender.name} is away")
    sender.page.goto("/history/")
    sender.page.click("#badge-link")
    for person in (sender, friend):
        person.settle()
    starter, other = sorted((sender, friend), key=lambda each: not each.page.locator(LEGAL).count())
    starter.play()
    other.page.wait_for_selector(LEGAL)
    other.play()
    other.page.goto("about:blank")
    expect(starter.page.locator("#silent")).to_contain_text("lost the connection", timeout=40_000)
    notice, seats = (starter.page.locator(each).bounding_box() for each in ("#silent", "#seats"))
    assert notice["y"] + notice["height"] <= seats["y"]


def test_two_tap_play_someone_at_the_same_moment_and_get_one_game(visit):
    people = [visit(), visit()]
    for person in people:
        person.open("/lobby/?seconds_per_move=30&max_bite=5")
    moment = people[0].page.evaluate("Date.now() + 1000")
    for person in people:
        person.page.evaluate("(at) => setTimeout(() => seek.click(), at - Date.now())", moment)
    for person in people:
        person.settle()
    assert len({person.page.get_attribute("#table", "data-match") for person in people}) == 1
    assert [person.api.get("/matches")["count"] for person in people] == [1, 1]


def test_a_closed_page_takes_its_challenge_out_of_the_lobby(visit):
    owner, watcher = visit(), visit()
    code = owner.challenge("audience=lobby&max_bite=6").split("/")[-2]
    watcher.open("/lobby/")
    expect(watcher.page.locator(f"#accept-{code}")).to_be_visible()
    owner.page.close()
    expect(watcher.page.locator(f"#accept-{code}")).to_have_count(0, timeout=60_000)


def test_your_turn_chimes_until_the_sound_is_turned_off(visit, rival):
    player = visit()
    player.context.add_init_script(COUNT_CHIMES)
    code = player.join_table(rival)
    for _ in range(2):
        player.play()
        player.shows(rival.move(code))
        player.wait_until(lambda: player.page.evaluate("chimes"))
        player.page.wait_for_timeout(800)
        assert player.page.evaluate("chimes") == 1
        if player.page.get_attribute("#sound", "aria-pressed") == "true":
            player.page.click("#sound")
    player.page.reload()
    expect(player.page.locator("#sound")).to_have_attribute("aria-pressed", "false")


def test_two_meet_by_keyboard_and_without_scripts(visit):
    sender = visit(java_script_enabled=False)
    friend = visit(signed_up=False, java_script_enabled=False)
    sender.page.goto("/lobby/")
    sender.page.press("#invite", "Enter")
    friend.page.goto(sender.page.input_value("#to-copy"))
    friend.page.fill("[name=nickname]", "Zoe")
    with friend.page.expect_navigation():
        friend.page.press("[name=nickname]", "Enter")
    sender.page.press("text=Refresh", "Enter")
    expect(sender.page.locator(".seats")).to_contain_text("Zoe (guest)")
    expect(friend.page.locator(".seats")).to_contain_text(sender.name)
