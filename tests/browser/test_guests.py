import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE
from tests.sites import PASSWORD

pytestmark = pytest.mark.browser


@pytest.mark.parametrize("javascript", [True, False])
def test_a_stranger_plays_keeps_the_account_and_finds_the_game(visit, javascript):
    stranger = visit(signed_up=False, viewport=PHONE, java_script_enabled=javascript)
    page = stranger.page
    page.goto("/")
    page.click("text=Play Poisoned Pizza")
    stranger.settle()
    while not stranger.finished:
        stranger.play()
    table = page.url.partition("?")[0]
    stranger.click_new("#keep")
    for field, text in (
        ("username", stranger.name),
        ("password1", PASSWORD),
        ("password2", PASSWORD),
    ):
        page.fill(f"[name={field}]", text)
    page.press("[name=password2]", "Enter")
    expect(page.locator(".seats a")).to_have_attribute("href", f"/players/{stranger.name}/")
    laptop = visit(signed_up=False).page
    laptop.goto("/history/")
    stranger.log_in(laptop)
    laptop.click("text=Review")
    laptop.wait_for_url(f"{table}review/")


def test_a_nickname_survives_the_invitations_updates_and_is_all_it_takes(visit, rival):
    friend = visit(signed_up=False, viewport=PHONE)
    page = friend.page
    page.goto(rival.post("/challenges", game="duel")["url"])
    page.fill("[name=nickname]", "Zo")
    with page.expect_response(lambda answer: "part=1" in answer.url):
        page.evaluate("dispatchEvent(new Event('online'))")
    page.wait_for_timeout(500)
    page.keyboard.type("e")
    page.keyboard.press("Enter")
    expect(page.locator(".felt")).to_contain_text("You")
    assert "Zoe (guest)" in page.title()
