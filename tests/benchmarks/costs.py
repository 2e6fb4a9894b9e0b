"""What one worker spends on the pages that people keep open, in API moves.

Each cost is the worker's CPU clock. `page_cost` and `lobby_cost` are medians of nine rounds, and
the API move is measured just before and just after the pages of each. The lobby's figure includes
the change itself, and the worker's idle time between two changes.
"""

import asyncio
import time
from functools import partial
from random import Random
from statistics import median

from tests.benchmarks import load, ours, pages

ROUNDS = 9
LISTED, IN_THE_LOBBY, LOBBY_CHANGES = 20, 12, 10
# live.js rests for this long after each answer, in which the server's caches go cold.
REST = 0.3
WATCHING, WATCHED_GAMES = 200, 3
# A room's phones do not all ask in the same millisecond.
MOST_LAG = 0.2


def cpu_ms(site):
    # Linux names a process's CPU clock by its id. /proc would count in steps of 10 ms.
    return 1000 * time.clock_gettime((~site.process.pid << 3) | 2)


class Lobby:
    """The first LISTED people have a challenge open, and the last one keeps changing the list."""

    def __init__(self, site, people, open_pages=-1):
        self.site, self.people, self.open_pages = site, people, open_pages

    async def __aenter__(self):
        self.http = await load.Http.to(self.site.port)
        self.listed = [(await self._offer(person), person) for person in self.people[:LISTED]]
        self.pages = [
            await pages.Page(self.site.port, person.login).open("/lobby/")
            for person in self.people[: self.open_pages]
        ]
        self.newest = None
        return self

    async def __aexit__(self, *failure):
        await asyncio.gather(*(page.close() for page in self.pages))
        for code, person in self.listed:
            await self._withdraw(code, person)

    async def change(self):
        """Ends when every page shows the change."""
        if code := self.newest:
            self.newest = await self._withdraw(code, self.people[-1])
        else:
            code = self.newest = await self._offer(self.people[-1])
        for page in self.pages:
            await page.until(lambda page: (code in page.text["lobby"]) == bool(self.newest))

    async def _offer(self, person):
        terms = {"game": "pizza", "rated": True, "lobby": True}
        return (await self.http.post("/api/v1/challenges", terms, person.token))["id"]

    async def _withdraw(self, code, person):
        await self.http.post(f"/api/v1/challenges/{code}/withdraw", {}, person.token)


async def _lobby_change(site, people):
    async with Lobby(site, people, IN_THE_LOBBY) as lobby:
        before = cpu_ms(site)
        for _ in range(LOBBY_CHANGES):
            await lobby.change()
            await asyncio.sleep(REST)
        return (cpu_ms(site) - before) / LOBBY_CHANGES / IN_THE_LOBBY


async def _watched_move(site, people, watching):
    rng, costs = Random(0), []
    for table in range(WATCHED_GAMES):
        game = await pages.dealer(site, people)(table, None)
        url, lag = game.pages[0].parts["table"]["url"], partial(rng.uniform, 0, MOST_LAG)
        opening = (
            pages.Page(site.port, one.login, lag).open(url) for one in people[::-1][:watching]
        )
        watchers = await asyncio.gather(*opening)
        while not game.over:
            await asyncio.sleep(MOST_LAG)
            before = cpu_ms(site)
            await game.move(rng)
            for page in watchers:
                await page.until(lambda page, seated=game.pages[0]: page.version == seated.version)
            costs.append(cpu_ms(site) - before)
        await asyncio.gather(game.close(), *(page.close() for page in watchers))
    return sum(costs) / len(costs)


async def measure(site, people):
    cpu, rounds = partial(cpu_ms, site), []

    async def move_by(client):
        return (await load.flat_out(client.dealer(site, people), 1, cpu)).cpu_ms

    for turn in range(ROUNDS + 1):
        # The machine's speed drifts, so the unit is taken on both sides of the pages.
        before, page, after = [await move_by(client) for client in (ours, pages, ours)]
        api = (before + after) / 2
        lobby = await _lobby_change(site, people)
        print(
            f"CPU ms: API move {api:.2f}, page move {page:.2f}, lobby page {lobby:.2f}", flush=True
        )
        if turn:  # The first round only warms up.
            rounds.append((page / api, lobby / api))
    alone, watched = [await _watched_move(site, people, count) for count in (0, WATCHING)]
    print(f"CPU ms: a move alone {alone:.1f}, with {WATCHING} watching {watched:.1f}", flush=True)
    page_cost, lobby_cost = map(median, zip(*rounds, strict=True))
    return {"page_cost": page_cost, "lobby_cost": lobby_cost, "spectators": watched / alone}
