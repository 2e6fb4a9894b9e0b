"""Whole games while requests, answers and sockets are dropped, delayed and reordered at random."""

import os
from itertools import count
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.network import is_scripted
from tests.browser.visitor import LEGAL

pytestmark = pytest.mark.browser

SEEDS = range(1, int(os.environ.get("CHAOS_SEEDS", "2")) + 1)
HARMS = ["reset", "unanswered", "unanswered", "gateway", "portal", "hung"]
PATIENCE_MS = 90_000


def spoil(network, rng):
    # However short the game, one of its first requests is harmed.
    asked, certain = count(), rng.randrange(3)

    def fate(head):
        if head.startswith(b"GET /live/"):
            return rng.choice([None, None, "reset"])
        if is_scripted(head):
            # Unequal delays let one request overtake another.
            harmed = next(asked) == certain or rng.random() < 0.3
            return rng.choice(HARMS) if harmed else rng.uniform(0, 0.6)
        return None

    network.fate = fate
    network.socket_fate = lambda: rng.choice(["reset", "muted", *(rng.random() for _ in range(8))])


def current(person, code):
    match = person.api.get(f"/matches/{code}")
    return current(person, match["next"]) if match["next"] else match


def choose(match, rng, winner):
    """A duel has a drawn round or two in each game, and then goes to `winner`."""
    if match["game"] == "pizza":
        return rng.choice(match["legal"])
    if match["turn"] <= match["number"]:
        return "citizen"
    slave_wins = match["players"][winner]["side"] == "slave"
    return match["side"] if slave_wins or match["side"] == "king" else "citizen"


@pytest.mark.parametrize("game", ["pizza", "duel"])
@pytest.mark.parametrize("seed", [pytest.param(1, marks=pytest.mark.database), *SEEDS[1:]])
def test_every_page_reaches_the_servers_state(visit, game, seed):
    rng = Random(f"{game} {seed}")
    *players, watcher = people = [visit(poor_network=True) for _ in range(3)]
    code = players[0].api.meet(players[1].api, game, seconds_per_move=3600)["id"]
    for person in people:
        person.open(f"/matches/{code}/")
        person.context.set_default_timeout(PATIENCE_MS)
        spoil(person.network, Random(rng.random()))
    pressed, winner = [], rng.randrange(2)
    while True:
        views = [current(player, code) for player in players]
        movers = [
            (player, view) for player, view in zip(players, views, strict=True) if view["legal"]
        ]
        for person in people:
            person.shows(views[0])
        if not movers:
            break
        rng.shuffle(movers)
        for player, view in movers:
            action = choose(view, rng, winner)
            pressed.append((view["id"], view["turn"], view["seat"], action))
            player.press(player.page.locator(f"{LEGAL}[value='{action}']").last.click)
        for player, _ in movers:
            player.page.wait_for_selector("#table:not(:has([data-pending]))")
    stored = [
        (each, move["turn"], move["seat"], move["action"])
        for each in dict.fromkeys(each for each, *_ in pressed)
        for move in watcher.api.get(f"/matches/{each}")["moves"]
    ]
    # The site itself plays a skip, and the poison after it.
    assert sorted(stored[:-2] if stored[-2][3] == 0 else stored) == sorted(pressed)
    for person in people:
        assert set(person.network.harmed) & set(HARMS)
        person.network.heal()
    for person in people:
        expect(person.page.locator("#outcome")).to_be_visible()
        expect(person.page.locator("#trouble")).to_be_empty(timeout=PATIENCE_MS)
