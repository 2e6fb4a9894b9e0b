"""One load generator for every server. A game has `over`, `move()` and `close()`.

32 tables each play three two-player pizza games a round, with random legal bites and no pause.
Dealing is not timed. Each player has a socket open, and each table one HTTP connection. This site
runs two workers with `synchronous=FULL`, and its games are rated up to the daily limit.
"""

import asyncio
import json
from dataclasses import dataclass
from random import Random
from statistics import median, quantiles
from time import perf_counter

TABLES = 32
PACE, PACED_MOVES = 60, 600
PATIENCE = 300


@dataclass
class Run:
    per_second: float
    p50: float
    p99: float
    cpu_ms: float

    def __str__(self):
        return f"{self.per_second:.0f} moves/s, p50 {self.p50:.0f} ms, p99 {self.p99:.0f} ms"


async def flat_out(deal, games_each, cpu=float):
    """Games are dealt, and both players' sockets opened, before the clock starts."""
    tables = [[await deal(table, None)] for table in range(TABLES)]
    for _ in range(games_each - 1):
        for table, games in enumerate(tables):
            games.append(await deal(table, games[-1]))
    finished = []

    async def play(games, rng):
        for game in games:
            while not game.over:
                sent = perf_counter()
                await game.move(rng)
                finished.append((perf_counter(), sent))
        return perf_counter()

    start, used = perf_counter(), cpu()
    async with asyncio.timeout(PATIENCE):
        ends = await asyncio.gather(*(play(games, Random(n)) for n, games in enumerate(tables)))
    each = (cpu() - used) / len(finished)
    await asyncio.gather(*(game.close() for games in tables for game in games))
    # Once one table has run out of games, the load is no longer full.
    waits = [1000 * (done - sent) for done, sent in finished if done <= min(ends)]
    return Run(len(waits) / (min(ends) - start), median(waits), quantiles(waits, n=100)[98], each)


async def paced(deal):
    """The median milliseconds from sending a move until the opponent's socket hears of it."""
    games = [await deal(n % TABLES, None) for n in range(4 * TABLES)]
    idle, rng, moves, start = list(games), Random(0), [], perf_counter()

    async def timed(game):
        sent = perf_counter()
        told = await game.move(rng)
        heard = await told
        if not game.over:
            idle.append(game)
        return 1000 * (heard - sent)

    async with asyncio.timeout(PATIENCE):
        for number in range(PACED_MOVES):
            await asyncio.sleep(start + number / PACE - perf_counter())
            moves.append(asyncio.create_task(timed(idle.pop(0))))
        waits = await asyncio.gather(*moves)
    await asyncio.gather(*(game.close() for game in games))
    return median(waits)


class Http:
    """One kept-alive connection. It is this bare so that it takes little of the servers' CPU."""

    @classmethod
    async def to(cls, port):
        self = cls()
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", port)
        return self

    async def post(self, path, body, token=""):
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        return json.loads((await self.send("POST", path, headers, json.dumps(body)))[1])

    async def send(self, method, path, headers, content=""):
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        self.writer.write(
            f"{method} {path} HTTP/1.1\r\nHost: localhost\r\n{lines}"
            f"Content-Length: {len(content)}\r\n\r\n{content}".encode()
        )
        head = (await self.reader.readuntil(b"\r\n\r\n")).lower()
        assert head[9:12] in (b"200", b"204", b"302"), (path, head)
        if b"transfer-encoding: chunked" in head:
            return head, b"".join([chunk async for chunk in self._chunks()])
        length = int(head.partition(b"content-length:")[2].partition(b"\r")[0] or 0)
        return head, await self.reader.readexactly(length)

    async def _chunks(self):
        while size := int(await self.reader.readline(), 16):
            yield (await self.reader.readexactly(size + 2))[:-2]
        await self.reader.readline()


class Ear:
    """Reads one player's socket. `hears(version)` gives the time at which that version came."""

    def __init__(self, socket, version_in):
        self.socket, self.times = socket, {}
        self.task = asyncio.create_task(self._listen(version_in))

    def hears(self, version):
        if version not in self.times:
            self.times[version] = asyncio.get_running_loop().create_future()
        return self.times[version]

    async def _listen(self, version_in):
        async for text in self.socket:
            version = await version_in(self.socket, text)
            if version is not None and not self.hears(version).done():
                self.hears(version).set_result(perf_counter())

    async def close(self):
        self.task.cancel()
        await self.socket.close()
