"""Both games in Safari's engine, through WebKitGTK's own driver."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.visitor import LEGAL
from tests.sites import PASSWORD

pytestmark = [pytest.mark.browser, pytest.mark.drill]
READY = f"#table:not([aria-busy]) :is({LEGAL}, #outcome)"


@pytest.fixture
def screen():
    driver = shutil.which("WebKitWebDriver")
    if not (driver and shutil.which("Xvfb")):
        give_up = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        give_up("WebKit was not found: install webkit2gtk-driver and xvfb.")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


@pytest.fixture
def webkit(screen):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")))
    options.add_argument("--automation")
    service = webdriver.WebKitGTKService(
        shutil.which("WebKitWebDriver"), env=os.environ | {"DISPLAY": screen, "LANGUAGE": "en"}
    )
    with webdriver.WebKitGTK(options, service) as browser:
        browser.set_window_size(1200, 1000)
        yield browser


def find(browser, selector):
    def shown(_):
        return [
            each for each in browser.find_elements(By.CSS_SELECTOR, selector) if each.is_displayed()
        ]

    wait = WebDriverWait(browser, 30, 0.6, [StaleElementReferenceException])
    return wait.until(shown)[-1]


def play_on(browser, rival=None):
    """Presses the last legal control until a result stands, and gives its words."""
    table = find(browser, "#table")
    while True:
        code = table.get_attribute("data-match")
        if rival and rival.get(f"/matches/{code}")["legal"]:
            moved = rival.move(code)
            find(browser, f"#table[data-version='{moved['version']}']")
        control = find(browser, READY)
        if control.get_attribute("id") == "outcome":
            return control.text
        version = table.get_attribute("data-version")
        # Longer than a double tap.
        webdriver.ActionChains(browser).pause(0.6).click(control).perform()
        find(browser, f"#table:not([data-version='{version}'])")


def test_both_games_against_the_computer_and_live(webkit, site):
    rival, player = site.start().join("rival"), site.join("safari")
    webkit.get(f"{site.url}/accounts/login/")
    find(webkit, "[name=username]").send_keys("safari")
    find(webkit, "[name=password]").send_keys(PASSWORD, webdriver.Keys.ENTER)
    find(webkit, "[name=opponent][value=easy]").click()
    assert play_on(webkit).startswith(("You win", "You lose"))
    webkit.get(site.url)
    find(webkit, "[name=purse]").click()
    find(webkit, "#id_stake").send_keys(webdriver.Keys.ENTER)
    assert "₩10,000" in play_on(webkit)
    for game in ("pizza", "duel"):
        code = rival.meet(player, game)["id"]
        webkit.get(f"{site.url}/matches/{code}/")
        result, stored = play_on(webkit, rival), player.get(f"/matches/{code}")
        assert result.startswith("You win" if stored["winner"] == stored["seat"] else "You lose")
    find(webkit, f"#table[data-match='{stored['next']}'] {LEGAL}")
