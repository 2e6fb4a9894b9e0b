"""The end of a lesson, screens that stay on, and what a browser's translator must leave alone."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE

pytestmark = pytest.mark.browser
# A headless browser has no screen to keep on.
COUNT_LOCKS = """window.locks = [];
if (navigator.wakeLock) navigator.wakeLock.request = async () => {
    const lock = { released: false, release: async () => { lock.released = true; } };
    locks.push(lock);
    return lock;
};"""
TRANSLATED = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    let all = "";
    while (texts.nextNode()) {
        if (texts.currentNode.parentElement.translate) all += texts.currentNode.data;
    }
    return all;
}"""


@pytest.fixture
def host(visit):
    host = visit(viewport={"width": 1280, "height": 720})
    host.context.add_init_script(COUNT_LOCKS)
    return host


@pytest.fixture
def room(host):
    return host.api.post("/rooms", name="Year Three")


def join(visit, room, nickname, script=COUNT_LOCKS):
    phone = visit(signed_up=False, viewport=PHONE)
    phone.context.add_init_script(script)
    phone.page.goto(f"/r/{room['code']}")
    phone.page.fill("[name=nickname]", nickname)
    phone.page.click("#join")
    phone.page.wait_for_selector("#standing")
    return phone.page


def holds(page, locks):
    for _try in range(100):
        if page.evaluate("locks.filter((lock) => !lock.released).length") == locks:
            return True
        page.wait_for_timeout(50)
    return False


def test_a_lesson_ends_and_is_taken_up_again(visit, host, room):
    wall, phone = host.page, join(visit, room, "Hope")
    on_plain_http = join(visit, room, "Rude", "delete Navigator.prototype.wakeLock")
    host.open(f"/rooms/{room['id']}/")
    assert (holds(wall, 1), holds(phone, 1)) == (True, True)
    phone.evaluate("locks[0].release(); document.dispatchEvent(new Event('visibilitychange'))")
    assert holds(phone, 1)

    host.click_new("#start")
    expect(phone.locator("#table")).to_contain_text("Rude")
    assert holds(phone, 1)
    second_tab = host.context.new_page()
    second_tab.goto(f"/rooms/{room['id']}/members/")
    second_tab.click("#members li:has-text('Rude') a")
    second_tab.fill("[name=nickname]", "Rudy")
    second_tab.click("#rename")
    expect(phone.locator("html")).not_to_contain_text("Rude")
    second_tab.goto(f"/rooms/{room['id']}/")

    host.api.post(f"/rooms/{room['id']}/rounds/1/end")
    expect(on_plain_http.locator("#renamed")).to_be_visible()
    wall.wait_for_selector("#finish")
    wall.dblclick("#finish")
    for page in (wall, second_tab):
        expect(page.locator("h1")).to_have_text("Final standings")
    expect(phone.locator("#what-next")).to_contain_text("The lesson is over.")
    assert (holds(wall, 1), holds(phone, 0)) == (True, True)

    host.click_new("#start")
    phone.wait_for_selector("#table")
    assert holds(phone, 1)


@pytest.mark.parametrize(("seconds", "locks"), [(60, 1), (3 * 24 * 3600, 0)])
def test_only_a_live_table_keeps_the_screen_on(host, rival, seconds, locks):
    code = host.join_table(rival, seconds_per_move=seconds)
    assert holds(host.page, locks)
    rival.post(f"/matches/{code}/resign")
    host.page.wait_for_selector("#outcome")
    assert holds(host.page, 0)


def test_a_translator_leaves_a_rooms_names_and_codes_alone(visit, host, room):
    phone, path = join(visit, room, "Hope"), f"/rooms/{room['id']}"
    words = ["Hope", "Year Three", room["code"], phone.inner_text("#personal-code")]

    def exposed(page, url):
        page.goto(url)
        text = page.evaluate(TRANSLATED)
        return [(url, word) for word in words if word in text]

    found = exposed(host.page, f"{path}/")
    host.api.post(f"{path}/rounds", number=1, game="pizza")
    found += exposed(host.page, f"{path}/")
    host.api.post(f"{path}/rounds/1/end")
    for end in ("", "members/", "slips/", "results/"):
        found += exposed(host.page, f"{path}/{end}")
    phone = phone.context.new_page()
    for url in (f"{path}/", "/rooms/", "/"):
        found += exposed(phone, url)
    assert found == []
