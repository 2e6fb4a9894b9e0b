"""A round of a full room, through the pages, on one worker with the default limits."""

import asyncio
import html
import re
import sys
from contextlib import asynccontextmanager, suppress
from random import Random
from statistics import median, quantiles
from time import perf_counter

import requests
import uvloop

from tests.benchmarks import load, ours
from tests.benchmarks.pages import LEGAL_BITE, Game, Page
from tests.sites import Caller, Site, login_of

SMALL_PILES = (sys.executable, "-m", "tests.benchmarks.small_piles")
MEMBERS = 200
SECONDS_A_MOVE = 2
QUIET_ROUNDS, QUIET_SECONDS_A_MOVE = 5, 0.25
MOVED = re.compile(r'<a id="moved" href="([^"]*)"')


class Screen(Page):
    """A page that also polls, goes on to the next game, and changes address when it is told to."""

    moved = seated_at = None
    asked_at = 0

    async def ask(self, method, path, fields=None):
        text = await super().ask(method, path, fields)
        self.asked_at = perf_counter()
        if moved := MOVED.search(text):
            self.moved = html.unescape(moved[1])
        if "table" in self.parts:
            self.seated_at = self.seated_at or perf_counter()
        return text

    async def stay(self):
        while True:
            name = "table" if "table" in self.parts else "room"
            part = self.parts[name]
            wait = self.asked_at + float(part.get("pause", part["poll"])) - perf_counter()
            if self.moved or (wait <= 0 and "pause" in part):
                await self._go_on(part)
            elif wait <= 0:
                self.doubted.add(name)
                await self.catch_up()
            else:
                self.changed.clear()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.changed.wait(), wait)

    async def _go_on(self, part):
        async with self.one_at_a_time:
            if not self.moved:
                await self.ask("GET", part["next-source"])
            if path := self.moved:
                await self.unfollow()
                self.moved, self.parts, self.topics = None, {}, {}
                body = await self.ask("GET", path)
        await (self.follow(body) if path else self.catch_up())

    @property
    def playing(self):
        return self.match if self.match and 'id="outcome"' not in self.text["table"] else None


@asynccontextmanager
async def _open_room(site, host, members):
    """Yields the room, its projector, and a phone for each member."""
    room = Caller(site.url, host.token).post("/rooms", name=f"Room of {members}")
    logins = [host.login]
    for number in range(members):
        browser, fields = requests.Session(), {"nickname": f"Pupil {number}"}
        site.submit(f"/r/{room['code']}", fields, browser, allow_redirects=False)
        logins.append(login_of(browser))
    screens = [await Screen(site.port, login).open(f"/rooms/{room['id']}/") for login in logins]
    async with asyncio.timeout(load.PATIENCE), asyncio.TaskGroup() as group:
        staying = [group.create_task(screen.stay()) for screen in screens]
        yield room, screens[0], screens[1:]
        for task in staying:
            task.cancel()
    await asyncio.gather(*(screen.close() for screen in screens))


async def _play_round(room, projector, phones, number, pace):
    """The seconds until all were at their tables, and each move's until the rival saw it."""
    for phone in phones:
        phone.seated_at = None
    pressed = perf_counter()
    terms = {"number": number, "game": "classic", "seconds_per_move": 120}
    await projector.press(f"/rooms/{room['id']}/start/", **terms)
    tables, waits = {}, []
    for phone in phones:
        while not phone.seated_at:
            await asyncio.sleep(0.005)
        tables.setdefault(phone.playing, []).append(phone)

    async def play(pair, rng):
        due, game = perf_counter() + rng.uniform(0.25, 1.25) * pace, Game(0, pair)
        while any("table" in phone.parts for phone in pair):
            await asyncio.sleep(due - perf_counter())
            due = max(due + pace, perf_counter())
            ready = pair[0].playing and pair[0].playing == pair[1].playing
            if ready and any(LEGAL_BITE.search(phone.text["table"]) for phone in pair):
                sent = perf_counter()
                await game.move(rng)
                waits.append(perf_counter() - sent)

    seated = max(phone.seated_at for phone in phones) - pressed
    assert {len(pair) for pair in tables.values()} == {2}
    await asyncio.gather(*(play(pair, Random(n)) for n, pair in enumerate(tables.values())))
    return seated, waits


async def _measure(site):
    (host,) = ours.enrol(site, 1)
    async with _open_room(site, host, 2) as table:
        rounds = range(1, QUIET_ROUNDS + 2)
        # The first round only warms up.
        _, *quiet = [await _play_round(*table, n, QUIET_SECONDS_A_MOVE) for n in rounds]
    async with _open_room(site, host, MEMBERS) as room:
        seated, waits = await _play_round(*room, 1, SECONDS_A_MOVE)
    alone = median(seconds for seconds, _ in quiet)
    quiet_waits = [wait for _, each in quiet for wait in each]
    calm, busy = (1000 * quantiles(each, n=20)[18] for each in (quiet_waits, waits))
    print(f"A room: seated in {seated:.2f} s against {alone:.3f} s for one table")
    print(f"A room: p95 {busy:.0f} ms in {len(waits)} moves, against {calm:.0f} ms", flush=True)
    return {"room_start": seated / alone, "room_p95": busy / calm}


def measure(folder):
    with Site(folder / "room", SMALL_PILES) as site:
        figures = uvloop.run(_measure(site.start()))
        site.run("audit").check_returncode()
        return figures
