import asyncio
import re
import socket
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from html import unescape

import pytest
import requests

from accounts.routes import Lane, RawRequest
from config.server import lanes
from games.live import address, asking, held, hub
from games.models import Player
from tests.sites import PASSWORD, ROOT
from tests.tables import meet, page_client


@pytest.fixture(autouse=True)
def _other_games_since(monkeypatch):
    hub.deliver(f"match:old{number}=1" for number in range(hub.MOST_REMEMBERED))
    monkeypatch.setattr(held, "SECONDS", 60)


def ends(*, before=(), during=(), leaves=False):
    """Whether a request for what follows version 2 of match a stops waiting."""

    async def run():
        hub.deliver(before)
        gone = asyncio.Event()
        waiting = asyncio.create_task(held.wait("a", 2, "7", gone.wait))
        await asyncio.sleep(0)
        hub.deliver(during)
        if leaves:
            gone.set()
        for _ in range(10):
            await asyncio.sleep(0)
        return waiting.done() and (waiting.result() or True)

    return asyncio.run(run())


def test_a_request_waits_for_a_newer_version_of_its_own_match():
    assert not ends(before=["match:a=1"], during=["match:a=2", "match:b=9", "player:1@a=2"])
    assert ends(during=["match:a=3"])
    assert not hub.has_listeners()


def test_a_change_just_before_the_wait_is_not_missed_and_the_memory_of_it_is_bounded():
    assert ends(before=["match:a=3"])
    hub.deliver(f"match:m{number}=1" for number in range(hub.MOST_REMEMBERED))
    assert (hub.version_of("a"), hub.version_of("m0")) == (0, 1)


def test_a_gap_in_the_notices_the_time_and_the_limit_each_end_a_wait(monkeypatch):
    assert ends(during=[hub.EVERYTHING])
    with monkeypatch.context() as patch:
        patch.setattr(held, "MOST_PLAYERS", 0)
        assert ends()
    monkeypatch.setattr(held, "SECONDS", 0)
    assert ends()


def test_a_wait_ends_when_its_client_leaves():
    with pytest.raises(ConnectionError):
        ends(leaves=True)
    assert not hub.has_listeners()


def test_a_player_has_two_requests_held_at_most_whatever_the_games():
    async def run():
        asked = [("a", "7"), ("a", "7"), ("b", "7"), ("a", "8")]
        waits = [held.wait(code, 9, player, asyncio.Event().wait) for code, player in asked]
        tasks = list(map(asyncio.create_task, waits))
        await asyncio.sleep(0.01)
        return [task.done() for task in tasks]

    assert asyncio.run(run()) == [False, False, True, False]


def waiting_table(site):
    """The address that the player who waits asks, with their browser, the mover and the match."""
    site.join("one"), site.join("other")
    match = site.caller("one").meet(site.caller("other"))
    waiter, mover = ("one", "other") if match["legal"] else ("other", "one")
    login = {"username": waiter, "password": PASSWORD}
    site.submit("/accounts/login/", login, browser := requests.Session())
    table = browser.get(f"{site.url}/matches/{match['id']}/").text
    return f"{source_of(table)}&hold=1", browser, site.caller(mover), match


def source_of(table):
    return unescape(re.search(r'id="table".*?data-source="(.*?)"', table, re.S)[1])


def test_held_requests_get_the_move_and_one_without_a_pass_is_answered_at_once(site):
    path, browser, mover, match = waiting_table(site.start("--workers", 2))
    get = partial(requests.get, cookies=browser.cookies, timeout=30)
    with ThreadPoolExecutor(2) as pool:
        asked = [pool.submit(get, site.url + path) for _ in range(2)]
        assert get(site.url + path.replace("seat=", "seat=x")).status_code == 204
        assert not wait(asked, timeout=0.5).done
        mover.move(match["id"])
        assert all('data-version="2"' in each.result().text for each in asked)


def test_a_stop_closes_held_requests_without_an_error(site):
    path, *_others = waiting_table(site.start())
    with socket.create_connection(("127.0.0.1", site.port), timeout=30) as client:
        client.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        requests.get(f"{site.url}/healthz", timeout=30)
        assert (site.stop(), client.recv(100)) == (0, b"")
    assert "ERROR" not in site.log.read_text()


def test_a_slow_game_and_a_spectator_hold_nothing(ann, bob, eve):
    slow, live = meet(ann, bob, seconds=86_400), meet(ann, bob)
    for player, record in [(ann, slow), (bob, slow), (eve, live)]:
        table = page_client(player).get(record.match.get_absolute_url()).text
        assert ("data-hold" in table, "seat=" in source_of(table)) == (False, False)


@pytest.mark.parametrize("order", [1, -1], ids=["as built", "reordered"])
def test_the_address_that_a_waiting_table_asks_is_held_and_in_the_tables_lane(ann, bob, order):
    record = meet(ann, bob)
    waiting = page_client(Player.objects.get(pk=record.player_ids[1]))
    table = waiting.get(record.match.get_absolute_url()).text
    path, _, query = source_of(table).partition("?")
    query = "&".join(f"{query}&hold=1".split("&")[::order])
    scope = {"method": "GET", "path": path, "query_string": query.encode()}
    assert held.awaited_by(scope)[:2] == (record.match.code, 1)
    assert lanes.choose(path, RawRequest("GET", query, b"")) is Lane.TABLES
    assert waiting.get(f"{path}?{query}").status_code == 204


def test_a_misspelt_fact_is_no_address():
    assert asking.source("/a/", since=0, seated=False, version=3) == "/a/?part=1&since=0&version=3"
    with pytest.raises(TypeError, match="verison"):
        asking.source("/a/", verison=3)


def test_the_server_reads_every_flag_that_a_script_adds_to_an_address():
    scripts = "".join(file.read_text() for file in (ROOT / "config/static/js").glob("*.js"))
    flags = set(re.findall(r"[?&](\w+)=1\b", scripts))
    assert {"hold", "part"} <= flags <= set(asking.Asking._fields)


def test_a_socket_says_when_its_page_was_drawn_anywhere_in_its_query():
    queries = ("drawn=1500&lobby=1", "lobby=1&drawn=1500", "drawn=soon", "lobby=1")
    assert [address.drawn_at(query) for query in queries] == [1.5, 1.5, None, None]
