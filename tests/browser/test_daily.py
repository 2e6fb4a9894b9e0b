import sys
from datetime import date

import pytest
from playwright.sync_api import expect

from games.daily.rules import day
from games.rules.solver import best_bites
from tests.browser.visitor import PHONE, Visitor
from tests.sites import Site

pytestmark = pytest.mark.browser
AT_ANOTHER_TIME = """
import os, time_machine
time_machine.travel(os.environ["NOW"]).start()
from config.cli import main
main()
"""
LEFT = "Number(document.querySelector('.lasting strong').textContent.match(/\\d+/))"


def win(player, game):
    while not player.finished:
        game = game.play(bite := best_bites(game)[0])
        player.play(bite)
        if not player.finished:
            game = game.play(game.left - player.page.evaluate(LEFT))


def test_a_guest_plays_a_day_keeps_the_account_and_finds_the_streak_next_day(browser, tmp_path):
    command = (sys.executable, "-c", AT_ANOTHER_TIME)
    with Site(tmp_path / "data", command, NOW="2030-05-01 23:00 +0000") as site:
        player = Visitor(browser, site.start(), "zoe", viewport=PHONE, reduced_motion="reduce")
        page, today = player.page, day(date(2030, 5, 1))
        page.goto("/")
        page.click("#to-daily")
        for number in (1, 2, 3):
            page.wait_for_timeout(600)
            page.dblclick(f"#course-{number} button")
            player.settle()
            if number == 3:
                page.click("#resign")
                player.act(page.locator("#confirm-resign").click)
            else:
                win(player, today.course(number))
            player.click_new("#onward")
        assert "2030-05-01 🍕🍕💀" in page.input_value("#to-copy")
        expect(page.locator(".pattern .pile")).to_be_visible()
        player.click_new(".keep a")
        player.sign_up()

        page.goto("about:blank")
        site.stop()
        site.env["NOW"] = "2030-05-02 08:00 +0000"
        site.start()
        page.goto("/")
        expect(page.locator("#streak")).to_have_text("Streak: 1 day")
        page.click("#to-daily")
        page.click("#course-1 button")
        player.settle()
        win(player, day(date(2030, 5, 2)).course(1))
        page.goto("/")
        expect(page.locator("#streak")).to_have_text("Streak: 2 days")
        player.leave()
        assert (player.problems, site.run("audit").returncode) == ([], 0)
