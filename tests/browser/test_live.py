import re
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import LEGAL, OFFLINE

pytestmark = pytest.mark.browser


def agree(*people):
    """Waits until every browser shows the first one's table, without being touched."""
    table = people[0].page.locator("#table")
    match, version = table.get_attribute("data-match"), table.get_attribute("data-version")
    for person in people:
        person.page.wait_for_selector(f"#table[data-match='{match}'][data-version='{version}']")
        person.settle()


def seat_three(visit, game):
    host, friend, watcher = visit(), visit(signed_up=False), visit(signed_up=False)
    # Pizza as one rated game, which only the API still offers.
    link = host.api.post("/challenges", game=game, rated=True)["url"]
    host.page.goto(link)
    friend.page.goto(link)
    friend.page.click("text=Sign up to play it rated")
    friend.page.wait_for_url(re.compile("signup"))
    friend.sign_up().page.click("[id^=accept-]")
    friend.settle()
    watcher.page.goto(friend.page.url)
    agree(friend, host, watcher)
    for person in (host, friend, watcher):
        person.tolerated = OFFLINE
        person.page.evaluate("window.neverReloaded = true")
    return host, friend, watcher


def restart(served, *people):
    served.stop()
    try:
        for person in people:
            expect(person.page.locator("#trouble")).to_contain_text("You are offline")
    finally:
        served.start("--workers", 2)
    for person in people:
        expect(person.page.locator("#trouble")).to_be_empty()


def test_two_finish_a_pizza_game_while_a_third_watches(visit, served):
    *players, watcher = seat_three(visit, "pizza")
    players.sort(key=lambda player: not player.page.locator(LEGAL).count())
    expect(players[0].page).to_have_title(re.compile("Your move"))
    turn = 0
    while not watcher.finished:
        if turn == 2:
            restart(served, *players, watcher)
        players[turn % 2].play()
        agree(players[turn % 2], *players, watcher)
        turn += 1
    results = sorted(player.page.inner_text("#new-rating b") for player in players)
    assert results == ["1338 (−162)", "1662 (+162)"]
    players[0].act(lambda: players[0].page.locator("#onward").dblclick(delay=100))
    players[1].click_new("#outcome >> text=Accept")
    for person in (*players, watcher):
        name = "You" if person is players[1] else players[1].name
        expect(person.page.locator(".seat").first).to_contain_text(name)
        assert person.page.evaluate("window.neverReloaded")


def test_two_finish_a_duel_while_a_third_watches(visit, served):
    host, friend, watcher = everyone = seat_three(visit, "duel")
    for game in (1, 2):
        is_king = host.page.locator(f"{LEGAL}[value=king]").count()
        host.play("king" if is_king else "slave")
        agree(host, friend, watcher)
        expect(friend.page.locator(".place.far")).to_contain_text("has chosen")
        if game == 2:
            restart(served, *everyone)
        friend.page.locator(f"{LEGAL}[value={'citizen' if is_king else 'king'}]").last.click()
        for person in everyone:
            expect(person.page.locator(".tally dd").first).to_have_text("2")
            person.settle()
    expect(host.page.locator("#outcome h2")).to_contain_text("You win the duel")
    expect(friend.page.locator("#outcome h2")).to_contain_text("You lose the duel")
    expect(watcher.page.locator("#outcome h2")).to_have_text(f"{host.name} wins the duel")
    assert all(person.page.evaluate("window.neverReloaded") for person in everyone)


def test_ten_tabs_and_a_browser_without_sockets_all_keep_up(visit):
    host, friend = visit(), visit()
    friend.context.add_init_script(
        "window.WebSocket = class { constructor() { throw Error() } static OPEN = 1 }"
    )
    friend.page.goto("/lobby/")
    # Other tests leave challenges in this lobby.
    code = host.challenge("game=duel&audience=lobby").split("/")[-2]
    friend.click_new(f"#accept-{code}")
    friend.settle()
    tabs = [host.context.new_page() for _ in range(9)]
    for tab in tabs:
        tab.goto(friend.page.url)
    friend.play("citizen")
    for tab in (host.page, *tabs):
        expect(tab.locator(".place.far")).to_contain_text("has chosen")
    host.play("citizen")
    expect(friend.page.locator(".verdict")).to_have_text("Two citizens: a draw.")


def test_a_pair_on_a_chefs_menu_goes_on_by_itself_and_is_reviewed_whole(visit):
    host, friend = visit(), visit()
    friend.accept(host.challenge("max_bite=0"))
    agree(friend, host)
    for number in (1, 2):
        for person in (host, friend):
            expect(person.page.locator("#pair-note")).to_contain_text(f"Game {number} of 2")
        while not host.finished:
            mover = host if host.page.locator(LEGAL).count() else friend
            bite = mover.page.locator(LEGAL).last.get_attribute("value")
            mover.press(partial(mover.page.keyboard.press, bite))
            mover.page.wait_for_selector(f"#table:not(:has({LEGAL}))")
            (friend if mover is host else host).page.wait_for_selector(
                f"{LEGAL}, #outcome", state="attached"
            )
    # The same bites on the same pile: whoever starts ends the same way.
    expect(host.page.locator("#outcome")).to_contain_text("The pair is drawn")
    host.click_new("#review")
    expect(host.page.locator("#pair .game")).to_have_count(2)
