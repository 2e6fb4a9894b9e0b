import asyncio
import re
import socket
from concurrent.futures import ThreadPoolExecutor, wait
from html import unescape

import pytest
import requests

from accounts.routes import Asked, Lane
from config.server import lanes
from games.live import held, hub
from games.models import Player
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
        waiting = asyncio.create_task(held.wait("a", 2, gone.wait))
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
        patch.setattr(held, "MOST_HELD", 0)
        assert ends()
    monkeypatch.setattr(held, "SECONDS", 0)
    assert ends()


def test_a_wait_ends_when_its_client_leaves():
    with pytest.raises(ConnectionError):
        ends(leaves=True)
    assert not hub.has_listeners()


def path_of(match):
    return f"/matches/{match['id']}/?part=1&since=0&version={match['version']}&hold=1"


def test_requests_held_on_several_workers_take_no_thread_and_all_get_the_move(site):
    one, other = site.start("--workers", 2).join("one"), site.join("other")
    match = one.meet(other)
    mover = other if match["legal"] else one
    with ThreadPoolExecutor(20) as pool:
        asked = [
            pool.submit(requests.get, site.url + path_of(match), timeout=30) for _ in range(20)
        ]
        assert not wait(asked, timeout=0.5).done
        mover.move(match["id"])
        assert all('data-version="2"' in each.result().text for each in asked)


def test_a_stop_closes_held_requests_without_an_error(site):
    with site:
        match = site.start().join("one").meet(site.join("other"))
        with socket.create_connection(("127.0.0.1", site.port), timeout=30) as client:
            client.sendall(f"GET {path_of(match)} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
            requests.get(f"{site.url}/healthz", timeout=30)
            assert (site.stop(), client.recv(100)) == (0, b"")
        assert "ERROR" not in site.log.read_text()


@pytest.mark.parametrize("order", [1, -1], ids=["as built", "reordered"])
def test_the_address_that_a_waiting_table_asks_is_held_and_in_the_tables_lane(ann, bob, order):
    record = meet(ann, bob)
    waiting = page_client(Player.objects.get(pk=record.player_ids[1]))
    table = waiting.get(record.match.get_absolute_url()).text
    source = unescape(re.search(r'id="table".*?data-source="(.*?)"', table, re.S)[1])
    path, _, query = source.partition("?")
    query = "&".join(f"{query}&hold=1".split("&")[::order])
    scope = {"method": "GET", "path": path, "query_string": query.encode()}
    assert held.awaited_by(scope)[:2] == (record.match.code, 1)
    assert lanes.choose(path, Asked("GET", query, b"")) is Lane.TABLES
    assert waiting.get(f"{path}?{query}").status_code == 204
