import asyncio
import json
import sys
from contextlib import ExitStack

import pytest
import requests
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from games.live import address, hub
from games.live.sockets import Outbox
from tests.sites import ROOT, Site

pytestmark = pytest.mark.drill


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("live") / "data") as site:
        yield site.start("--workers", 2)


def socket_to(site, query, **options):
    return connect(f"ws://127.0.0.1:{site.port}/live/?{query}", proxy=None, **options)


def hear(socket, topic):
    """Passes over the notice of a match's creation, which may still be on its way."""
    while True:
        notice = json.loads(socket.recv(15))
        if notice["topic"] == topic and notice.get("version") != 1:
            return notice


def test_every_socket_on_every_worker_hears_only_the_version(served):
    one, other = served.join("one"), served.join("other")
    match = one.meet(other, "duel")
    with ExitStack() as stack:
        sockets = [
            stack.enter_context(socket_to(served, f"match={match['id']}")) for _ in range(20)
        ]
        other.post(f"/matches/{match['id']}/moves", turn=1, action="citizen")
        assert [hear(socket, "match") for socket in sockets] == [
            {"topic": "match", "version": 2}
        ] * 20


def test_a_new_socket_is_told_if_its_page_may_have_missed_a_change(monkeypatch):
    def deliver(at, notices):
        monkeypatch.setattr(hub, "time", lambda: at)
        hub.deliver(notices)

    topics = ["room:a", "player:7"]
    others = [f"match:m{number}=1" for number in range(hub.MOST_REMEMBERED)]
    deliver(0, others)
    deliver(10, ["player:7@m=2"])
    deliver(20, ["room:b", "player:8"])
    assert [hub.may_have_changed(topics, since) for since in (10, 11)] == [True, False]
    deliver(30, [hub.EVERYTHING])
    assert [hub.may_have_changed(topics, since) for since in (30, 31)] == [True, False]
    deliver(40, ["room:a"])
    deliver(50, others)
    assert [hub.may_have_changed(topics, since) for since in (40, 51)] == [True, False]


def test_a_deadline_takes_effect_with_nobody_asking(served):
    one, other = served.join("slow"), served.join("slower")
    with socket_to(served, "lobby=1") as lobby:
        match = one.meet(other, seconds_per_move=5, lobby=True)
        assert hear(lobby, "lobby") == {"topic": "lobby"}
    with socket_to(served, f"match={match['id']}") as socket:
        assert hear(socket, "match")["version"] == 2
    assert one.get(f"/matches/{match['id']}")["ending"] == "no_show"


@pytest.mark.parametrize("origin", ["http://example.com", "null", "http://127.0.0.1:1", "http://["])
def test_another_origin_is_refused(served, origin):
    with pytest.raises(InvalidStatus, match="403"), socket_to(served, "lobby=1", origin=origin):
        pass
    with socket_to(served, "lobby=1", origin=served.url) as socket:
        socket.send("ping")
        assert hear(socket, "pong") == {"topic": "pong"}


def test_a_players_topic_needs_their_pass():
    assert address.topics_in(f"match=a&player={address.player_pass(7)}") == ["match:a", "player:7"]
    assert (
        address.topics_in("player=7")
        == address.topics_in("player=8" + address.player_pass(7)[1:])
        == []
    )


def test_sockets_past_the_limit_are_refused_and_closed_ones_free_their_place(site):
    few = "import django; django.setup(); import games.live.sockets as c; c.SOCKETS_PER_ADDRESS=2"
    site.command = (sys.executable, "-c", f"{few}; from config.cli import main; main()")
    site.env |= {"DJANGO_SETTINGS_MODULE": "config.settings", "PYTHONPATH": str(ROOT)}
    with socket_to(site.start(), "lobby=1"):
        for _ in range(3):
            with socket_to(site, "lobby=1"), pytest.raises(InvalidStatus, match="429"):
                socket_to(site, "lobby=1")
            # By this answer the worker has also seen that socket close.
            requests.get(f"{site.url}/healthz")
    assert "Traceback" not in site.log.read_text()


def test_a_burst_of_notices_ends_with_one_that_stands_for_the_rest():
    async def burst():
        async def send(message):
            sent.append(json.loads(message["text"])["topic"])

        socket = Outbox(send)
        for _ in range(100):
            socket.tell('{"topic": "player"}')
        await asyncio.gather(*socket.unsent)

    sent = []
    asyncio.run(burst())
    assert sent == ["player"] * 19 + ["all"]


def test_a_player_hears_which_of_their_matches_changed_and_of_no_other():
    heard, topics = [], address.topics_in(f"player={address.player_pass(7)}")
    hub.subscribe(heard.append, topics)
    hub.deliver(["match:a=2", "player:7@a=2", "player:8@a=2", "player:7@b=1", "player:7"])
    hub.unsubscribe(heard.append, topics)
    assert list(map(json.loads, heard)) == [
        {"topic": "player", "match": "a", "version": 2},
        {"topic": "player", "match": "b", "version": 1},
        {"topic": "player"},
    ]
