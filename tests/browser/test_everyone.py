"""Every page, on a phone, in both themes: WCAG, fit, touch targets and weight."""

from time import monotonic

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from games.play.meeting import STILL_THERE
from tests.browser.climber import Climber
from tests.browser.visitor import DOUBLE_TAP_MS, PHONE

pytestmark = pytest.mark.browser

WCAG = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    # Describing every element that passes would take longer than checking it.
    "resultTypes": ["violations"],
}
OPEN_PAGES = [
    "/", "/rules/", "/strategy/?max_bite=6", "/strategy/?bites=12789",
    "/accounts/login/", "/accounts/signup/", "/daily/", "/daily/2026-03-01/",
    "/accounts/reset/", "/accounts/reset/a/b/", "/api/v1/docs", "/nowhere",
]  # fmt: skip
GUEST_PAGES = [
    "/", "/lobby/", "/accounts/settings/", "/accounts/login/", "/accounts/delete/",
    "/accounts/signup/",
]  # fmt: skip
LISTS = [
    "/", "/lobby/?opponent=bob", "/daily/", "/leaderboard/", "/leaderboard/?board=perfect",
    "/leaderboard/?board=daily", "/leaderboard/?board=week_winnings", "/leaderboard/?board=duel",
]  # fmt: skip
PLAYER_PAGES = [
    *LISTS, "/pizza/?pile=20", "/king-and-slave/", "/history/", "/balance/", "/tells/",
    "/accounts/settings/", "/accounts/password/", "/accounts/email/", "/accounts/delete/",
]  # fmt: skip
RIVALS_PAGES = [
    "/rivals/", "/rivals/king/", "/leaderboard/?board=rivals", "/learn/endings/?step=4",
    "/learn/endings/?step=2&did=1.1.1.2", "/learn/backwards/?step=3&did=01",
    "/learn/backwards/?step=4&did=1", "/learn/backwards/?step=5&did=0.2", "/learn/menus/?step=9",
    "/learn/mixing/?step=2&did=1", "/learn/mixing/?step=3&did=61111", "/learn/stakes/?did=2.3.4",
]  # fmt: skip
# Links inside a sentence are exempt, as in WCAG. A name's link covers its whole seat.
SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, summary, select, input")]
    .filter((e) => e.checkVisibility() && !e.matches("p a, .who a"))
    .filter((e) => Math.min(e.offsetWidth, e.offsetHeight) < 44)
    .map((e) => e.outerHTML.slice(0, 120))"""
STICKING_OUT = """() => [...document.querySelectorAll("body *")]
    .findLast((e) => e.getBoundingClientRect().right > innerWidth)?.outerHTML.slice(0, 120)"""
TABLE_BOTTOM = """scrollY
    + Math.max(...[...stage.children].map((e) => e.getBoundingClientRect().bottom))"""
OWN_ROW_COVERS_ANOTHER = """() => {
    const own = document.querySelector(".board .own").getBoundingClientRect();
    return [...document.querySelectorAll(".board tbody tr:not(.own)")]
        .map((row) => row.getBoundingClientRect())
        .some((row) => Math.min(row.bottom, own.bottom) - Math.max(row.top, own.top) > 24)
}"""


def tour(visit, **options):
    """Yields each page that a player can meet, and whether it must fit one screen."""
    player, friend = visit(signed_up=False, viewport=PHONE, **options), visit()
    page, player.tolerated = player.page, ("404",)
    for path in OPEN_PAGES:
        page.goto(path)
        yield page, False
    for game in ("duel", "pizza"):
        page.goto(friend.api.post("/challenges", game=game, rated=True)["url"])
        yield page, False
    page.fill("[name=nickname]", "Zoe")
    page.press("[name=nickname]", "Enter")
    player.settle()
    friend.api.post(f"/matches/{page.get_attribute('#table', 'data-match')}/resign")
    page.wait_for_selector("#keep")
    yield page, True
    for path in GUEST_PAGES:
        page.goto(path)
        yield page, False
    player.sign_up().start_pizza("easy", "pile=100&max_bite=6&first=me")
    player.play(6)
    yield page, True
    player.start_pizza("hotseat", "pile=11&max_bite=6")
    for bite in (3, 6, 1):
        player.play(bite)
    yield page, True
    player.click_new("#review")
    page.wait_for_selector("#note")
    yield page, False
    player.sit_down()
    yield page, False
    page.click(".betting .primary")
    player.settle()
    yield page, True
    player.play("king")
    yield page, True
    page.goto(page.url + "review/?step=1")
    yield page, False
    page.goto("/king-and-slave/")
    player.unhurried(page.locator("form[action$='/leave/'] button").first.click)
    page.wait_for_selector("#wins")
    yield page, False
    link = player.challenge("game=duel")
    yield page, False
    friend.accept(link)
    player.play("citizen")
    yield page, True
    friend.page.wait_for_selector(".chosen")
    friend.play("citizen")
    friend.page.click("#resign")
    friend.page.click("#confirm-resign")
    page.wait_for_selector("#outcome")
    yield page, True
    code = player.join_table(friend.api, pair=True, menu=True, rated=True)
    yield page, True
    player.api.move(code), friend.api.move(code)
    following = friend.api.post(f"/matches/{code}/resign")["next"]
    friend.api.post(f"/matches/{following}/resign")
    page.goto(f"/matches/{following}/")
    yield page, True
    page.goto(f"/matches/{code}/review/")
    yield page, False
    for number in (1, 2, 3):
        page.goto(f"/matches/{(course := player.api.post(f'/daily/{number}')['id'])}/")
        player.api.post(f"/matches/{course}/resign")
        page.wait_for_selector("#outcome")
    yield page, True

    link = friend.challenge(f"opponent={player.name}")
    friend.page.goto("about:blank")
    away_at = monotonic() + STILL_THERE.total_seconds()
    for path in (link, *PLAYER_PAGES, f"/players/{friend.name}/"):
        page.goto(path)
        yield page, False
    player.challenge("audience=lobby&seconds_per_move=600")
    yield page, False
    page.click("[formaction$='/withdraw/']")
    page.wait_for_url("/lobby/")
    page.wait_for_timeout(max(0, 1000 * (away_at - monotonic())))
    page.goto(link)
    page.click("[id^=accept-]")
    page.wait_for_selector("[form=computer]")
    yield page, False

    # Other people's games fill the lists and the boards, and change no other page.
    player.site.run("demo", "--yes").check_returncode()
    for path in LISTS:
        page.goto(path)
        yield page, False
    player.context.clear_cookies()
    for path in ("/", "/daily/", "/leaderboard/"):
        page.goto(path)
        yield page, False


def room_tour(visit, **options):
    host, pupil = (visit(signed_up=up, viewport=PHONE, **options) for up in (True, False))
    room = host.api.post(
        "/rooms", name="Maths 3B, with the longest name that a room is let to have"
    )
    path, wall, page = f"/rooms/{room['id']}", host.page, pupil.page
    for address in ("/r/", room["url"]):
        page.goto(address)
        yield page, False
    page.fill("[name=nickname]", "Maria Antonietta De Santis")
    page.click("#join")
    page.wait_for_selector("#personal-code")
    yield page, False
    for address in ("/", "/rooms/", f"{path}/"):
        wall.goto(address)
        yield wall, False
    for number, game in enumerate(["pizza", "duel"], 1):
        host.api.post(f"{path}/rounds", number=number, game=game, seconds_per_move=600)
        pupil.settle()
        yield page, True
        yield wall, False
        while not pupil.finished:
            pupil.play()
        host.api.post(f"{path}/rounds/{number}/end")
        wall.wait_for_selector("#standings")
        yield wall, False
        wall.press("#show-debrief", "Enter")
        for step in range(1, 6 if game == "pizza" else 3):
            expect(wall.locator("#wall-note")).to_contain_text(f"{step} /")
            yield wall, False
            wall.wait_for_timeout(DOUBLE_TAP_MS)
            wall.keyboard.press("ArrowRight")
        page.wait_for_selector("#own-figures a")
        yield page, False
    member = host.api.get(path)["members"][0]["id"]
    for end in ("members/", f"members/{member}/", "slips/", "results/", "settings/"):
        wall.goto(f"{path}/{end}")
        yield wall, False


def rivals_tour(visit, **options):
    player = visit(viewport=PHONE, reduced_motion="reduce", **options)
    page, climber = player.page, Climber(player)
    for path in RIVALS_PAGES:
        page.goto(path)
        yield page, False
    page.goto("/rivals/chef/")
    climber.tap("#to-trial", then="#deal")
    yield page, False
    climber.tap("#start-me", then="#table")
    yield page, True
    page.goto("/rivals/guard/")
    climber.tap("#to-trial", then="#deal")
    page.click(".stake-row button >> nth=-1")
    yield page, False
    climber.tap("#deal", then="#table")
    yield page, True
    player.play("slave")
    yield page, True
    player.api.post("/rivals/guard/trials/1/leave")
    page.reload()
    climber.tap("#onward", then=".portrait")
    yield page, False
    page.goto("/history/")
    yield page, False


@pytest.mark.parametrize("tour", [tour, room_tour, rivals_tour])
@pytest.mark.parametrize(
    ("theme", "locale"), [("light", "en-GB"), ("dark", "it-IT"), ("dark", "ko-KR")]
)
@pytest.mark.own_site
def test_every_page_is_accessible_and_fits_a_phone(visit, tour, theme, locale):
    faults, axe = [], Axe()
    for page, one_screen in tour(visit, color_scheme=theme, locale=locale):
        page.wait_for_load_state()
        page.evaluate("document.getAnimations().forEach((animation) => animation.finish())")
        for violation in axe.run(page, options=WCAG).response["violations"]:
            faults += [(page.url, violation["id"], node["html"]) for node in violation["nodes"]]
        faults += [(page.url, "small", target) for target in page.evaluate(SMALL_TARGETS)]
        if page.evaluate("document.documentElement.scrollWidth") > PHONE["width"]:
            faults.append((page.url, "scrolls sideways", page.evaluate(STICKING_OUT)))
        if one_screen and page.evaluate(TABLE_BOTTOM) > PHONE["height"]:
            faults.append((page.url, "the table is taller than the screen"))
    assert faults == []


@pytest.mark.own_site
def test_a_boards_pinned_row_puts_no_link_over_another(served, visit):
    for number in range(6):
        other = served.join(f"gambler{number}")
        session = other.post("/sessions", purse=1000)["id"]
        staked = other.post(f"/sessions/{session}/bets", number=1, side="king", stake=100)
        other.post(f"/matches/{staked['id']}/resign")
    player = visit(viewport=PHONE)
    player.sit_down()
    player.page.click(".betting .primary")
    while not player.finished:
        player.play()
    page, axe = player.page, Axe()
    # So low that the row is pinned whatever its rank: to the top, or to the bottom.
    page.set_viewport_size(PHONE | {"height": 200})
    page.goto("/leaderboard/?board=week_winnings")
    faults = {}
    for top in range(0, page.evaluate("document.body.scrollHeight"), 15):
        page.evaluate(f"scrollTo(0, {top})")
        if page.evaluate(OWN_ROW_COVERS_ANOTHER):
            found = axe.run(page, options={"runOnly": ["target-size"]}).response["violations"]
            faults[top] = [node["html"] for violation in found for node in violation["nodes"]]
    assert faults
    assert faults == {top: [] for top in faults}


def test_a_first_visit_to_a_table_is_under_100_kb(visit):
    player, newcomer = visit(), visit(signed_up=False)
    player.start_pizza(options="pile=100")
    newcomer.page.goto(player.page.url, wait_until="networkidle")
    sizes = newcomer.page.evaluate(
        "performance.getEntries().map((entry) => entry.transferSize ?? 0)"
    )
    print(f"{sum(sizes)} bytes")
    assert 20_000 < sum(sizes) <= 100_000


def test_nothing_moves_under_reduced_motion(visit):
    player = visit(reduced_motion="reduce")
    player.start_pizza()
    player.page.evaluate("""() => { window.started = [];
        addEventListener("animationstart", (event) => started.push(event.animationName)) }""")
    player.play()
    assert set(player.page.evaluate("started")) <= {"playing-out", "locked"}
