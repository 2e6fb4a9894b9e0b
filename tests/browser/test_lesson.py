"""A whole lesson, with a host and five phones."""

import csv
from io import StringIO

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import LEGAL, OFFLINE, PHONE, REACTION_MS, Visitor
from tests.sites import Caller

pytestmark = pytest.mark.browser
WALL = {"width": 1366, "height": 768}
# Buttons are pressed in the page, so that several tables play at once.
PLAY_BY_ITSELF = f"""setInterval(() => {{
    if (!localStorage.paused) [...document.querySelectorAll("{LEGAL}")].at(0)?.click();
}}, 600)"""


@pytest.fixture
def screen(browser, site):
    opened = []

    def screen(name, viewport=PHONE):
        opened.append(Visitor(browser, site, name, viewport=viewport, reduced_motion="reduce"))
        opened[-1].tolerated = OFFLINE
        opened[-1].context.set_default_timeout(120_000)
        return opened[-1]

    site.start()
    yield screen
    for visitor in opened:
        visitor.leave()
    assert [problem for visitor in opened for problem in visitor.problems] == []


def join(phone, code):
    phone.context.add_init_script(PLAY_BY_ITSELF)
    phone.page.goto(f"/r/{code.lower()}")
    phone.page.fill("[name=nickname]", phone.name)
    phone.page.click("#join")
    expect(phone.page.locator("h1")).to_have_text(phone.name)
    return phone


def pause(phones, paused):
    for phone in phones:
        phone.page.evaluate("(paused) => localStorage.paused = paused ? 1 : ''", paused)


def start_round(wall, phones, game, seconds):
    pause(phones, True)
    wall.wait_for_timeout(REACTION_MS)
    wall.select_option("[name=game]", game)
    wall.select_option("[name=seconds_per_move]", str(seconds))
    wall.dblclick("#start")
    for phone in phones:
        phone.page.wait_for_selector("#table")


def finish_round(wall, phones):
    pause(phones, False)
    wall.wait_for_selector("#standings")
    for phone in phones:
        phone.page.wait_for_selector("#own-figures")


def test_a_whole_lesson(site, screen):
    wall = screen("teacher", WALL).arrive().page
    wall.goto("/rooms/")
    wall.fill("[name=name]", "Maths 3B")
    wall.click("#open")
    code = wall.inner_text("#code")
    phones = [join(screen(name), code) for name in ("Ada", "Tom O'Neil", "민준", "Dario")]
    expect(wall.locator("#names li")).to_have_count(4)

    start_round(wall, phones, "classic", 120)
    expect(wall.locator(".mini .to-move")).to_have_count(2)
    late = join(screen("Zoe"), code)
    expect(late.page.locator("#what-next")).to_contain_text("You play from the next one")
    sockets = []
    phones[0].page.on("websocket", lambda socket: sockets.append(socket.url))
    finish_round(wall, phones)
    # The table's socket lasts through both games, and names neither.
    assert [url for url in sockets if "match=" in url] == []
    assert len(sockets) <= 2

    phones.append(late)
    phones[1].page.goto("/rules/")
    start_round(wall, phones, "cards", 120)
    expect(wall.locator(".mini", has_text="Computer")).to_have_count(1)
    late.page.locator(LEGAL).last.click()
    late.page.wait_for_selector("#table:not([data-version='1'])")
    site.kill()
    site.start()
    finish_round(wall, phones)

    dropout = phones.pop(0)
    personal_code = dropout.page.inner_text("#personal-code")
    dropout.page.close()
    start_round(wall, phones, "classic", 15)
    pause(phones, False)
    wall.wait_for_selector(".mini.idle:has-text('Ada')")
    wall.wait_for_selector("#standings")
    expect(wall.locator("h1")).to_have_text("After round 3")

    wall.wait_for_timeout(REACTION_MS)
    wall.click("#show-debrief")
    for step, shown in enumerate([".bars", ".bars", "#replay", ".wins", ".pattern"], 1):
        expect(wall.locator("#wall-note")).to_have_text(f"{step} / 5")
        expect(wall.locator(shown).first).to_be_visible()
        wall.wait_for_timeout(REACTION_MS)
        wall.keyboard.press("ArrowRight")
    # Her round of cards has had no debrief.
    expect(late.page.locator("#own-figures a", has_text="Review")).to_have_count(1)

    wall.click("text=Results")
    with wall.expect_download() as download:
        wall.click("#csv")
    rows = csv.DictReader(StringIO(download.value.path().read_text("utf-8-sig")))
    results = {row["nickname"]: row for row in rows}
    assert (results["Zoe"]["round_1_points"], results["Ada"]["round_3_points"]) == ("", "0")
    assert sum(int(row["round_1_points"] or 0) for row in results.values()) == 4
    for phone in phones:
        expect(phone.page.locator("#points")).to_have_text(results[phone.name]["points"])

    next_week = screen("another phone").page
    next_week.goto("/r/")
    next_week.fill("[name=code]", personal_code.lower())
    next_week.click("#join")
    expect(next_week.locator("h1")).to_have_text("Ada")
    expect(next_week.locator("#points")).to_have_text(results["Ada"]["points"])
    assert site.run("audit").returncode == 0


@pytest.mark.parametrize("others", [2, 37])
def test_the_wall_shortens_a_name_only_for_want_of_space_and_never_to_anothers(
    site, screen, others
):
    host = screen("teacher", WALL).arrive()
    room, names = (
        host.api.post("/rooms", name="3B"),
        ["De Luca Gabriele", "Maria Rossi", "Maria Ronchi"],
    )
    for name in [*names, *(f"Pupil Antonietta Longname{n}x" for n in range(others))]:
        Caller(site.url, "").post("/rooms/join", code=room["code"], nickname=name)
    host.api.post(f"/rooms/{room['id']}/rounds", number=1, game="pizza")
    host.page.goto(f"/rooms/{room['id']}/")
    shown = host.page.locator(".mini bdi span[title]")
    expect(shown).to_have_count(6 if others == 2 else 40)
    texts = shown.all_inner_texts()
    assert len(set(texts)) == len(texts)
    assert others > 2 or set(names) <= set(texts)
    assert not shown.evaluate_all("(all) => all.some((n) => n.scrollWidth > n.clientWidth)")
