"""What one worker spends on the pages that people keep open, in API moves.

Each cost is the worker's CPU clock. `page_cost` is the median of nine rounds, and the API move is
measured just before and just after the pages of each.
"""

import asyncio
import time
from functools import partial
from random import Random
from statistics import median

from tests.benchmarks import load, ours, pages

ROUNDS = 9
WATCHING, WATCHED_GAMES = 200, 3
# A room's phones do not all ask in the same millisecond.
MOST_LAG = 0.2


def cpu_ms(site):
    # Linux names a process's CPU clock by its id. /proc would count in steps of 10 ms.
    return 1000 * time.clock_gettime((~site.process.pid << 3) | 2)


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
        print(f"CPU ms: API move {api:.2f}, page move {page:.2f}", flush=True)
        if turn:  # The first round only warms up.
            rounds.append(page / api)
    alone, watched = [await _watched_move(site, people, count) for count in (0, WATCHING)]
    print(f"CPU ms: a move alone {alone:.1f}, with {WATCHING} watching {watched:.1f}", flush=True)
    return {"page_cost": median(rounds), "spectators": watched / alone}
