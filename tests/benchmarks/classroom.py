"""A room with its projector and its members' phones, as scripted pages."""

import asyncio
import html
import re
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from random import Random
from time import perf_counter

import requests

from tests.benchmarks import load
from tests.benchmarks.pages import BADGE, Game, Page
from tests.sites import Caller, login_of

MOVED = re.compile(r'<a id="moved" href="([^"]*)"')
BADGE_POLL_SECONDS = 30


class Screen(Page):
    """A page that also polls, goes on to the next game, and changes address when it is told to."""

    moved = seated_at = None
    asked_at = 0

    def show(self, path, text):
        super().show(path, text)
        if not path.startswith(BADGE):
            self.asked_at = perf_counter()
        if moved := MOVED.search(text):
            self.moved = html.unescape(moved[1])
        if "table" in self.parts:
            self.seated_at = self.seated_at or perf_counter()

    async def follow(self, body):
        await super().follow(body)
        self.start(self._poll_the_badge())

    async def _poll_the_badge(self):
        while True:
            await asyncio.sleep(BADGE_POLL_SECONDS)
            await self.doubt("badge")

    async def stay(self):
        while True:
            name = self.main_part
            part = self.parts[name]
            wait = self.asked_at + float(part.get("pause", part["poll"])) - perf_counter()
            if self.moved or (wait <= 0 and "pause" in part):
                await self._go_on(name, part)
            elif self.holds:
                await self.until(lambda page: not page.holds)
            elif wait <= 0:
                await self.doubt(name)
            else:
                self.changed.clear()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.changed.wait(), wait)

    async def _go_on(self, name, part):
        async with self.turn_of[name]:
            if not self.moved:
                await self.ask("GET", part["next-source"])
            if path := self.moved:
                # The old page keeps its requests and its socket until the new one has come.
                body = await self.fetch("GET", path)
                self.moved, self.parts, self.topics, self.doubted = None, {}, {}, set()
                self.show(path, body)
                await self.unfollow()
        await (self.follow(body) if path else self.catch_up(name))

    @property
    def playing(self):
        return self.match if self.match and 'id="outcome"' not in self.text["table"] else None

    @property
    def has_figures(self):
        return "room" in self.parts and 'id="own-figures"' in self.text["room"]


@dataclass
class Classroom:
    url: str
    projector: Screen
    phones: list[Screen]
    rounds: int = 0

    async def press(self, button, **fields):
        await self.projector.press(f"{self.url}{button}/", **fields)

    async def start(self, game):
        """Gives the seconds until all were at their tables."""
        self.rounds += 1
        for phone in self.phones:
            phone.seated_at = None
        pressed = perf_counter()
        await self.press("start", number=self.rounds, game=game, seconds_per_move=120)
        await self.until_all(lambda phone: phone.seated_at)
        return max(phone.seated_at for phone in self.phones) - pressed

    async def play(self, pace):
        """Gives each move's seconds until the rival saw it, once all have their figures."""
        tables, waits = {}, []
        for phone in self.phones:
            tables.setdefault(phone.playing, []).append(phone)

        async def play(pair, rng):
            due, game = perf_counter() + rng.uniform(0.25, 1.25) * pace, Game(0, pair)
            while any("table" in phone.parts for phone in pair):
                await asyncio.sleep(due - perf_counter())
                due = max(due + pace, perf_counter())
                ready = pair[0].playing and pair[0].playing == pair[1].playing
                if ready and any(phone.legal for phone in pair):
                    sent = perf_counter()
                    await game.move(rng)
                    waits.append(perf_counter() - sent)

        assert {len(pair) for pair in tables.values()} == {2}
        await asyncio.gather(*(play(pair, Random(code)) for code, pair in tables.items()))
        await self.until_all(lambda phone: phone.has_figures)
        return waits

    async def until_all(self, shown):
        for phone in self.phones:
            await phone.until(shown)


def fill(site, host, members):
    """Opens a room, and gives its address, and the logins of its host and its members."""
    room = Caller(site.url, host.token).post("/rooms", name=f"Room of {members}")
    logins = [host.login]
    for number in range(members):
        browser, fields = requests.Session(), {"nickname": f"Pupil {number}"}
        site.submit(f"/r/{room['code']}", fields, browser, allow_redirects=False)
        logins.append(login_of(browser))
    return f"/rooms/{room['id']}/", logins


@asynccontextmanager
async def on_screen(site, url, logins):
    screens = [await Screen(site.port, login).open(url) for login in logins]
    async with asyncio.timeout(load.PATIENCE), asyncio.TaskGroup() as group:
        staying = [group.create_task(screen.stay()) for screen in screens]
        yield Classroom(url, screens[0], screens[1:])
        for task in staying:
            task.cancel()
    await asyncio.gather(*(screen.close() for screen in screens))
