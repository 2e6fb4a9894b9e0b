"""Both games, a room and the rivals, in Safari's engine and in Firefox."""

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser import engines
from tests.browser.visitor import LEGAL
from tests.sites import PASSWORD

pytestmark = pytest.mark.browser
# A duel shows each result for only two seconds, and a driver on a busy machine could miss it.
KEEP_THE_RESULT = """const [code, outcome] = arguments;
setInterval(() => {
    const words = document.querySelector(outcome)?.innerText.trim();
    if (words) sessionStorage[code] = words;
}, 50)"""
RESULT_OR_ELEMENT = """const [code, selector, least] = arguments;
if (sessionStorage[code]) return { result: sessionStorage[code] };
const element = [...document.querySelectorAll(selector)].at(-1);
const version = Number(document.getElementById("table")?.dataset.version);
return element?.innerText && version >= least ? { element, version } : null"""


@pytest.fixture(params=[engines.webkit, engines.firefox], ids=["webkit", "firefox"])
def browser(request):
    with request.param() as browser:
        browser.set_window_size(1200, 1000)
        yield browser


def find(browser, selector):
    def shown(_):
        return [
            each for each in browser.find_elements(By.CSS_SELECTOR, selector) if each.is_displayed()
        ]

    wait = WebDriverWait(browser, 30, 0.6, [StaleElementReferenceException])
    return wait.until(shown)[-1]


def press(browser, control):
    browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", control)
    # Longer than a double tap.
    webdriver.ActionChains(browser).pause(0.7).click(control).perform()


def play_on(browser, rival=None):
    """Presses the last legal control until a result stands, and gives its words."""
    code = find(browser, "#table").get_attribute("data-match")
    table = f"#table[data-match='{code}']"
    browser.execute_script(KEEP_THE_RESULT, code, f"{table}:not([aria-busy]) #outcome")

    def wait_for(selector, version=0):
        """It may go past that version, since a room's first clock has a version of its own."""
        return WebDriverWait(browser, 30, 0.3).until(
            lambda _: browser.execute_script(RESULT_OR_ELEMENT, code, selector, version),
            f"Neither a result came, nor {selector} at version {version}",
        )

    while True:
        if rival and rival.get(f"/matches/{code}")["legal"]:
            wait_for(table, rival.move(code)["version"])
        found = wait_for(f"{table}:not([aria-busy]) {LEGAL}")
        if "result" in found:
            return found["result"]
        press(browser, found["element"])
        wait_for(table, found["version"] + 1)


def test_both_games_against_the_computer_and_live(browser, site):
    rival, player = site.start().join("rival"), site.join("player")
    browser.get(f"{site.url}/accounts/login/")
    find(browser, "[name=username]").send_keys("player")
    find(browser, "[name=password]").send_keys(PASSWORD, webdriver.Keys.ENTER)
    find(browser, "[name=opponent][value=easy]").click()
    assert play_on(browser).startswith(("You win", "You lose"))
    browser.get(site.url)
    find(browser, "[name=purse]").click()
    press(browser, find(browser, "#id_stake"))
    find(browser, "#id_stake").send_keys(webdriver.Keys.ENTER)
    assert "₩10,000" in play_on(browser)
    for game in ("pizza", "duel"):
        code = rival.meet(player, game)["id"]
        browser.get(f"{site.url}/matches/{code}/")
        result, stored = play_on(browser, rival), player.get(f"/matches/{code}")
        assert result.startswith("You win" if stored["winner"] == stored["seat"] else "You lose")
    find(browser, f"#table[data-match='{stored['next']}'] {LEGAL}")


def test_a_round_of_a_room(browser, site):
    host, rival = site.start().join("host"), site.join("rival")
    room = host.post("/rooms", name="Maths 3B")
    browser.get(room["url"])
    find(browser, "[name=nickname]").send_keys("Ada", webdriver.Keys.ENTER)
    find(browser, "#what-next")
    rival.post("/rooms/join", code=room["code"], nickname="Tom")
    host.post(f"/rooms/{room['id']}/rounds", number=1, game="duel", seconds_per_move=120)
    for _game in range(2):
        find(browser, f"#table[data-match='{rival.get('/rooms/' + room['id'])['match']}']")
        play_on(browser, rival)
    find(browser, "#own-figures")
    points = {
        each["nickname"]: each["points"] for each in host.get(f"/rooms/{room['id']}")["members"]
    }
    assert find(browser, "#points").get_attribute("textContent") == str(points["Ada"])
    assert sum(points.values()) >= 2


def test_a_game_in_the_kitchen_with_the_pad_and_one_at_court(browser, site):
    browser.get(site.start().url)
    press(browser, find(browser, "#to-trial"))
    press(browser, find(browser, "#to-pad"))
    press(browser, find(browser, "#mark-2"))
    press(browser, find(browser, "#start-me"))
    assert play_on(browser).startswith(("You win", "You lose"))
    assert (
        browser.find_element(By.CSS_SELECTOR, "#own-marks [data-place='3']").get_attribute(
            "data-mark"
        )
        == "2"
    )
    browser.get(f"{site.url}/rivals/guard/")
    press(browser, find(browser, "#to-trial"))
    press(browser, find(browser, "#deal"))
    assert "₩" in play_on(browser)
    assert find(browser, ".strip .game").get_attribute("data-king") in set("12345")
    press(browser, find(browser, "#deal"))
    find(browser, "#card-1")
    assert "game 2" in play_on(browser)
