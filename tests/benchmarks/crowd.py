"""How long a move takes to reach the rival's table while one worker has other work.

Two pages play up to 20 moves a second during three waves of 30 sign-ups, six downloads of 20,000
matches, and 200 lobby pages under constant change. A stall counts once for each move that fell due
in it. The quiet site's p95 varies about threefold between runs, and `crowd` with it. A login to an
account whose hash is still Django's 100 MiB takes that much memory, and is not measured.
"""

import asyncio
import gzip
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random
from statistics import quantiles
from time import perf_counter

from tests.benchmarks import growth, load, pages
from tests.sites import PASSWORD

PACE = 20
QUIET_SECONDS = 10
SIGN_UPS, WAVES = 30, 3
LISTED, LOBBY_PAGES, LOBBY_CHANGES = 20, 200, 16
DOWNLOADS, MATCHES = 6, 20_000
HOARD = """
from games.models import Player
from games.play import matches, pizza
player = Player.objects.last().pk
record = pizza.start(player_id=player, opponent="hotseat", pile=20)
while record.match.active:
    game = record.pizza()
    move = {"turn": game.turn, "action": game.legal[-1]}
    record = matches.move(player_id=player, code=record.match.code, **move)
"""


def hoard(site):
    """Gives the last player MATCHES finished games. Call it before any other game is dealt."""
    site.run("shell", "--command", HOARD).check_returncode()
    with closing(sqlite3.connect(site.data_dir / "poison-crown.sqlite3")) as database, database:
        for table in ("match", "seat", "move"):
            growth.copy_rows(database, f"games_{table}", range(1, MATCHES), kept=["player_id"])


async def _sign_ups(site):
    async def sign_up(name):
        page = pages.Page(site.port)
        await page.ask("GET", "/accounts/signup/")
        fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        assert await page.ask("POST", "/accounts/signup/", fields) == ""
        page.hang_up()

    for wave in range(WAVES):
        await asyncio.gather(*(sign_up(f"pupil{wave}_{n}") for n in range(SIGN_UPS)))


class _Lobby:
    """The first LISTED people have a challenge open, and the last one keeps changing the list."""

    def __init__(self, site, people):
        self.site, self.people = site, people

    async def __aenter__(self):
        self.http = await load.Http.to(self.site.port)
        self.listed = [(await self._offer(person), person) for person in self.people[:LISTED]]
        self.pages = [
            await pages.Page(self.site.port, person.login).open("/lobby/")
            for person in self.people[:-1]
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


async def _lobby_changes(lobby):
    for _ in range(LOBBY_CHANGES):
        await lobby.change()


def _matches_in(body):
    return gzip.decompress(body).count(b'"mode": "hotseat"')


async def _downloads(site, person):
    async def download():
        http, headers = await load.Http.to(site.port), pages.Page(site.port, person.login).headers
        _, body = await http.send("GET", "/accounts/data.json", headers)
        assert await asyncio.to_thread(_matches_in, body) == MATCHES
        http.writer.close()

    await asyncio.gather(*(download() for _ in range(DOWNLOADS)))


async def _p95_during(name, work, deal):
    """Two pages play on, at most PACE moves a second, for as long as the work lasts."""
    rng, waits, game, start = Random(0), [], await deal(0, None), perf_counter()
    work, tables = asyncio.ensure_future(work), count(1)
    async with asyncio.timeout(load.PATIENCE):
        while not work.done():
            if game.over:
                await game.close()
                game = await deal(next(tables) % 8, None)
            await asyncio.sleep(1 / PACE)
            sent = perf_counter()
            await game.move(rng)
            # A stall also delays the moves that were due during it.
            waits += range(round(1000 * (perf_counter() - sent)), 0, -1000 // PACE)
    await asyncio.gather(work, game.close())
    p95 = quantiles(waits, n=20)[18]
    print(f"{name}: p95 {p95:.0f} ms, worst {max(waits)} ms, in {perf_counter() - start:.0f} s")
    return p95


def _megabytes(site, field):
    status = Path(f"/proc/{site.process.pid}/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0]) / 1024


async def measure(site, people):
    deal, waits, peaks = pages.dealer(site, people), [], []
    quiet = await _p95_during("A quiet site", asyncio.sleep(QUIET_SECONDS), deal)
    for name, work in [("Sign-ups", _sign_ups(site)), ("Downloads", _downloads(site, people[-1]))]:
        Path(f"/proc/{site.process.pid}/clear_refs").write_text("5")
        before = _megabytes(site, "VmRSS")
        waits.append(await _p95_during(name, work, deal))
        peaks.append(_megabytes(site, "VmHWM") - before)
        print(f"{name}: {peaks[-1]:.0f} MB more", flush=True)
    async with _Lobby(site, people[-LOBBY_PAGES - 1 :]) as lobby:
        waits.append(await _p95_during("A full lobby", _lobby_changes(lobby), deal))
    return {"crowd": max(waits) / quiet, "peak_mb": max(peaks)}
