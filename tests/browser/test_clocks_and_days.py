"""What only a browser knows: that it has left, slept, lost the server, or crossed midnight."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_catching_up import finish
from tests.browser.visitor import PHONE

pytestmark = pytest.mark.browser


def test_a_rematch_waits_for_one_who_went_home(visit):
    one, other = visit(), visit()
    code = finish(one, other.api)
    other.open(f"/matches/{code}/")
    one.page.click("#onward")
    one.page.wait_for_selector("#withdraw")
    one.open("/")
    other.click_new("#onward:has-text('Accept')")
    expect(other.page.locator("#offer")).to_contain_text("as soon as you are both here")
    expect(one.page.locator("#badge-link")).to_contain_text("Play now")
    one.click_new("#badge-link")
    for person in (one, other):
        person.page.wait_for_selector(f"#table:not([data-match='{code}'])")


def test_back_and_reload_at_a_rooms_old_table_still_lead_to_the_next_round(visit, rival):
    room, phone = rival.post("/rooms", name="3B"), visit(viewport=PHONE)
    phone.api.post("/rooms/join", code=room["code"], nickname="Ada")
    phone.open(f"/rooms/{room['id']}/")
    rounds = f"/rooms/{room['id']}/rounds"
    rival.post(rounds, number=1, game="duel")
    phone.settle()
    old = phone.page.get_attribute("#table", "data-url")
    rival.post(f"{rounds}/1/end")
    phone.page.wait_for_selector("#room")
    phone.open(old)
    new = rival.post(rounds, number=2, game="duel")["round"]["tables"][0]["match"]
    expect(phone.page.locator("#table")).to_have_attribute("data-match", new)
    phone.page.go_back()
    expect(phone.page.locator("#table")).to_have_attribute("data-match", new)


def test_without_the_server_the_clock_does_not_run_down(visit, rival):
    player = visit(poor_network=True)
    player.join_table(rival, seconds_per_move=120)
    player.network.fate = lambda head: "reset"
    expect(player.page.locator(".clock")).to_have_text("–:––")
    player.network.heal()
    expect(player.page.locator(".clock")).to_have_text(re.compile(r"1:\d\d"))


def test_the_clock_is_right_on_a_device_that_has_slept(visit, rival):
    player = visit()
    player.context.add_init_script(
        "Object.defineProperty(performance, 'timeOrigin', { value: Date.now() - 3600000 })"
    )
    player.join_table(rival, seconds_per_move=120)
    expect(player.page.locator(".clock")).to_have_text(re.compile(r"2:00|1:\d\d"))


def test_a_day_is_the_same_date_in_new_york(visit):
    stranger = visit(signed_up=False, timezone_id="America/New_York", locale="en-US")
    stranger.page.goto("/daily/2026-01-13/")
    stranger.page.wait_for_selector("html.is-live")
    expect(stranger.page.locator(".daily time")).to_have_text("13 January 2026")


def test_a_tab_left_on_the_day_keeps_up_with_it(visit):
    player = visit()
    player.open("/daily/")
    player.api.post(f"/matches/{player.api.post('/daily/1')['id']}/resign")
    expect(player.page.locator("#course-1")).to_contain_text("Review")


@pytest.mark.parametrize("works", [True, False])
def test_the_notifications_switch_turns_on_only_where_they_work(visit, works):
    player = visit()
    player.context.add_init_script(f"""window.Notification = class {{
        constructor() {{ if ({int(not works)}) throw new TypeError("Illegal constructor"); }}
        static requestPermission = async () => "granted";
    }}""")
    player.open("/rules/")
    player.page.click("#notify")
    expect(player.page.locator("#trouble")).to_contain_text("" if works else "no notifications")
    expect(player.page.locator("#notify")).to_have_attribute("aria-pressed", str(works).lower())


def test_a_rooms_clock_stands_until_its_table_is_seen_and_a_result_is_not_skipped(visit, rival):
    room, phone = rival.post("/rooms", name="3B"), visit(viewport=PHONE, poor_network=True)
    page, other = phone.page, visit().api
    for nickname, member in (("Ada", phone.api), ("Bo", other)):
        member.post("/rooms/join", code=room["code"], nickname=nickname)
    phone.open(f"/rooms/{room['id']}/")
    dealt = rival.post(f"/rooms/{room['id']}/rounds", number=1, game="duel", seconds_per_move=60)
    code = dealt["round"]["tables"][0]["match"]
    phone.settle()
    page.wait_for_timeout(2000)
    assert page.inner_text(".clock") == "1:00"
    # The badge hears of the second game before the table hears that the first is over.
    phone.network.fate = lambda head: 1.5 if head.startswith(b"GET /matches/") else None
    other.post(f"/matches/{code}/resign")
    expect(page.locator("#outcome")).to_contain_text("resigned")
