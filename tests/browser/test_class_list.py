"""A pasted class list, corrected with its ticks."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE

pytestmark = pytest.mark.browser


def test_one_tick_corrects_the_guess_and_needs_no_button(visit):
    host = visit(viewport=PHONE)
    page, room = host.page, host.api.post("/rooms", name="3B")
    host.open(f"/rooms/{room['id']}/members/")
    page.fill("[name=names]", "Preferred Surname,Forename\nBrandt,Ida\nVega,Ida")
    page.click("#enrol")
    expect(page.locator("#class-list [role=status]")).to_contain_text("Only half of each name")
    host.click_new("#column-0")
    expect(page.locator("[name=names]")).to_have_value("Ida Brandt\nIda Vega")
    expect(page.locator("#by-columns")).to_be_hidden()
    host.click_new("#enrol")
    expect(page.locator("#members li")).to_have_count(2)
