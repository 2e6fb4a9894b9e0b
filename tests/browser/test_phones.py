"""The site on a phone: large text, a narrow screen, and the home screen."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.climber import Climber
from tests.browser.visitor import PHONE

pytestmark = pytest.mark.browser
PAGES = [
    "/",
    "/pizza/",
    "/king-and-slave/",
    "/lobby/",
    "/history/?result=lost",
    "/balance/",
    "/leaderboard/",
    "/rivals/",
    "/daily/",
    "/strategy/?max_bite=3",
    "/tells/",
    "/rules/",
    "/rooms/",
    "/accounts/settings/",
    "/learn/endings/",
    "/learn/backwards/?step=6",
    "/learn/mixing/?step=3",
    "/learn/stakes/?step=3&did=60",
]
STICKS_OUT = """() => document.documentElement.scrollWidth > innerWidth ||
    [...document.querySelectorAll("main button")].some((b) => b.getBoundingClientRect().left < 0)"""


@pytest.mark.own_site
def test_with_text_at_twice_its_size_no_page_scrolls_sideways(visit, served):
    player = visit(viewport=PHONE, reduced_motion="reduce")
    page, tap, too_wide = player.page, Climber(player).tap, []
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})

    def look(path=None):
        if path:
            page.goto(path)
        assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == "32px"
        too_wide.extend([page.url] * page.evaluate(STICKS_OUT))

    player.sit_down(), look()
    tap("#deal", then="#card-1"), look()
    player.play("king"), look()
    look(f"{page.url}review/")
    page.goto("/rivals/chef/")
    tap("#to-trial", then="#deal"), tap("#to-pad"), look()
    player.start_pizza("perfect", "pile=40&max_bite=6"), look()
    # The boards get a long name, and the header its widest badge.
    rival = served.join("W" * 30)
    rival.post(f"/matches/{rival.post('/pizza', opponent='easy')['id']}/resign")
    player.join_table(rival, moves_first=False, seconds_per_move=120)
    for path in (*PAGES, f"/players/{player.name}/"):
        look(path)
    assert too_wide == []


def test_the_narrowest_court_table_shows_its_whole_instruction_and_the_hand(visit):
    player = visit(viewport={"width": 320, "height": 568}, reduced_motion="reduce")
    page, tap = player.page, Climber(player).tap
    page.goto("/rivals/guard/")
    tap("#to-trial", then="#deal"), tap("#deal", then="#how")
    how, status, hand, felt = (
        page.locator(s).bounding_box() for s in ("#how", ".status", "#moves", "#felt")
    )
    assert how["y"] + how["height"] <= status["y"]
    assert status["y"] + status["height"] <= felt["y"] + felt["height"] <= hand["y"]


def test_an_unfinished_game_is_on_the_first_screen_of_the_home_page(visit):
    player = visit(viewport=PHONE)
    player.start_pizza()
    player.page.goto("/")
    expect(player.page.locator("#waiting a", has_text="Resume")).to_be_in_viewport(ratio=1)


def test_chromium_reads_the_manifest_without_a_fault(visit):
    page = visit().page
    page.goto("/")
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (found["errors"], json.loads(found["data"])["display"]) == ([], "standalone")
    assert [icon["sizes"] for icon in json.loads(found["data"])["icons"]] == ["192x192", "512x512"]
