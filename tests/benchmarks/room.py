"""Rounds of a full room and of a school, through the pages, on one worker.

200 guests join by the form, with the default limits. With the projector open they play a round of
classic pizza and a round of cards, each table moving every 2 seconds. The pile is 11, because short
games cost the most. The quiet site is three rounds of each game at one table, at four moves a
second. The API move of `round_cost` is measured on a second site, before and after the round.

A neighbour is a member of another room, which has played eight rounds. Their page is loaded ten
times a second while the large room starts a round, ends it early and is debriefed. A school is
eight rooms of 30 that start together, four at each game.
"""

import asyncio
import sys
from contextlib import AsyncExitStack
from functools import partial
from statistics import median, quantiles
from time import perf_counter

import uvloop

from tests.benchmarks import load, ours
from tests.benchmarks.classroom import fill, on_screen
from tests.benchmarks.costs import cpu_ms
from tests.benchmarks.pages import Page
from tests.sites import Site

SMALL_PILES = (sys.executable, "-m", "tests.benchmarks.small_piles")
GAMES = ("classic", "cards")
MEMBERS = 200
CLASSES, PUPILS = 8, 30
SECONDS_A_MOVE = 2
QUIET_ROUNDS, QUIET_SECONDS_A_MOVE = 6, 0.25
NEIGHBOUR_PACE, QUIET_SECONDS = 0.1, 10


def _p95_ms(seconds):
    return 1000 * quantiles(seconds, n=20, method="inclusive")[18]


async def _one_table(site, url, logins):
    """The median seconds to be seated, and the p95 of a move in ms, in both games."""
    seated, waits = [], []
    async with on_screen(site, url, logins) as room:
        for number in range(QUIET_ROUNDS + len(GAMES)):
            seconds = await room.start(GAMES[number % 2])
            moves = await room.play(QUIET_SECONDS_A_MOVE)
            if number >= len(GAMES):  # The first round of each only warms up.
                seated.append(seconds)
                waits += moves
    print(f"One table: seated in {median(seated):.3f} s, p95 {_p95_ms(waits):.0f} ms")
    return median(seated), _p95_ms(waits)


async def _full_round(site, room, game, api_move):
    before, used = await api_move(), cpu_ms(site)
    seated = await room.start(game)
    waits = await room.play(SECONDS_A_MOVE)
    each = (cpu_ms(site) - used) / len(waits)
    unit = (before + await api_move()) / 2
    print(
        f"A room, {game}: seated in {seated:.1f} s, p95 {_p95_ms(waits):.0f} ms in {len(waits)}"
        f" moves, CPU {each:.1f} ms for each against {unit:.2f}",
        flush=True,
    )
    return seated, _p95_ms(waits), each / unit


async def _end(room):
    await room.press("end", number=room.rounds)
    await room.until_all(lambda phone: phone.has_figures)


async def _debrief(room):
    for step in range(1, 6):
        await room.press("show", slide=f"classic-{step}")
        await asyncio.sleep(1)


async def _page_p95_during(work, page, url):
    work, waits = asyncio.ensure_future(work), []
    while not work.done():
        await asyncio.sleep(NEIGHBOUR_PACE)
        sent = perf_counter()
        await page.ask("GET", url)
        wait = perf_counter() - sent
        # A stall also delays the pages that were due during it.
        waits += [wait - n * NEIGHBOUR_PACE for n in range(int(wait / NEIGHBOUR_PACE) + 1)]
    await work
    print(f"Another room's page: p95 {_p95_ms(waits):.0f} ms, worst {1000 * max(waits):.0f} ms")
    return _p95_ms(waits)


async def _full_room(site, yardstick):
    (host,), people = ours.enrol(site, 1), ours.enrol(yardstick, 2 * load.TABLES)

    async def api_move():
        deal = ours.dealer(yardstick, people)
        return (await load.flat_out(deal, 1, partial(cpu_ms, yardstick))).cpu_ms

    await api_move()
    url, logins = fill(site, host, 2)
    alone, calm = await _one_table(site, url, logins)
    neighbour = await Page(site.port, logins[-1]).open(url)
    quiet = await _page_p95_during(asyncio.sleep(QUIET_SECONDS), neighbour, url)
    async with on_screen(site, *fill(site, host, MEMBERS)) as room:
        rounds = [await _full_round(site, room, game, api_move) for game in GAMES]
        phases = (room.start("classic"), _end(room), _debrief(room))
        busy = max([await _page_p95_during(phase, neighbour, url) for phase in phases])
    await neighbour.close()
    seated, (pizza_p95, card_p95), costs = zip(*rounds, strict=True)
    return {
        "room_start": max(seated) / alone,
        "room_p95": pizza_p95 / calm,
        "card_room_p95": card_p95 / calm,
        "round_cost": max(costs),
        "neighbour_wait": busy / quiet,
    }


async def _school(site):
    async def lesson(room, game):
        return await room.start(game), await room.play(SECONDS_A_MOVE)

    hosts = ours.enrol(site, CLASSES)
    _alone, calm = await _one_table(site, *fill(site, hosts[0], 2))
    classes = [fill(site, host, PUPILS) for host in hosts]
    async with AsyncExitStack() as stack:
        rooms = [await stack.enter_async_context(on_screen(site, *each)) for each in classes]
        played = await asyncio.gather(*(lesson(room, GAMES[n % 2]) for n, room in enumerate(rooms)))
    seated = max(seconds for seconds, _waits in played)
    busy = _p95_ms([wait for _seconds, waits in played for wait in waits])
    print(f"A school: seated in {seated:.1f} s, p95 {busy:.0f} ms", flush=True)
    return {"school_p95": busy / calm}


def full_room(folder):
    with (
        Site(folder / "room", SMALL_PILES) as site,
        Site(folder / "yardstick", RATE_LIMITS="off") as yardstick,
    ):
        figures = uvloop.run(_full_room(site.start(), yardstick.start()))
        site.run("audit").check_returncode()
        return figures


def school(folder):
    with Site(folder / "school", SMALL_PILES) as site:
        figures = uvloop.run(_school(site.start()))
        site.run("audit").check_returncode()
        return figures
