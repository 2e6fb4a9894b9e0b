"""A page without its browser. It makes the requests that live.js makes for each change.

`test_a_move_costs_two_requests` holds a real browser to the same count.

It sends a browser's headers, and each part has its own requests. It fetches no static file, as if
those were cached, and waits for no animation.
"""

import asyncio
import gzip
import html
import json
import re
from collections import Counter, defaultdict
from contextlib import asynccontextmanager
from time import perf_counter
from urllib.parse import urlencode

from tests.benchmarks.load import TABLES, Http
from tests.benchmarks.ours import meet, open_socket

TOKEN = "t" * 32
BROWSER = {
    "Accept": "*/*",
    "Accept-Encoding": "gzip, deflate",
    "Accept-Language": "en-GB,en;q=0.9",
    "Cache-Control": "no-cache",
    "Connection": "keep-alive",
    "Origin": "http://localhost",
    "Pragma": "no-cache",
    "Referer": "http://localhost/matches/abcdefghjk/",
    "User-Agent": "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Mobile Safari/537.36",
}
BADGE = "/waiting/"
# The server closes a connection that has been idle for 30, and could do so under a request.
LONGEST_IDLE_SECONDS = 28
TOPICS = ("match", "room", "lobby", "player", "drawn")
PART = re.compile(r'<\w+ id="(\w+)"([^>]* data-live=[^>]*)>')
DATA = re.compile(r'data-([\w-]+)="([^"]*)"')
LEGAL_MOVE = re.compile(r'value="(\w+)"\s+aria-keyshortcuts="\d"\s*>')
TURN = re.compile(r'name="turn" value="(\d+)"')


class Page:
    """`lag()` gives the seconds that a notice spends on this page's network."""

    def __init__(self, port, login="", lag=None):
        self.port, self.lag = port, lag
        cookies = f"csrftoken={TOKEN}; zone=Europe%2FRome; sessionid={login}"
        self.headers = BROWSER | {"Cookie": cookies}
        self.parts, self.text, self.heard, self.doubted = {}, {}, Counter(), set()
        # Each part has one request out at a time, and never waits for another part's.
        self.turn_of, self.changed = defaultdict(asyncio.Lock), asyncio.Event()
        self.topics, self.idle_since = {}, {}
        self.tasks, self.failures = set(), []

    async def open(self, path):
        await self.follow(await self.ask("GET", path))
        return self

    async def follow(self, body):
        self.topics |= {name: value for name, value in DATA.findall(body) if value}
        query = {name: self.topics[name] for name in TOPICS if name in self.topics}
        if "seated=1" in self.parts.get("table", {}).get("source", ""):
            del query["match"]
        self.socket = await open_socket(self.port, urlencode(query))
        self.start(self._listen())
        if "on-the-way" in self.parts.get("table", {}):
            await self.doubt("table")
        self.start(self._hold())

    def start(self, work):
        """If it fails, `close` says so: a page that stopped asking would flatter the figures."""

        def ended(task):
            self.tasks.discard(task)
            if not task.cancelled() and task.exception():
                self.failures.append(task.exception())

        task = asyncio.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(ended)

    async def unfollow(self):
        for task in self.tasks:
            task.cancel()
        await self.socket.close()

    async def close(self):
        await self.unfollow()
        self.hang_up()
        assert not self.failures, self.failures

    def hang_up(self, idle_for=0):
        for http, since in list(self.idle_since.items()):
            if perf_counter() - since >= idle_for:
                http.writer.close()
                del self.idle_since[http]

    @asynccontextmanager
    async def _connection(self):
        self.hang_up(LONGEST_IDLE_SECONDS)
        http = self.idle_since.popitem()[0] if self.idle_since else await Http.to(self.port)
        try:
            yield http
        except asyncio.CancelledError:
            http.writer.close()
            raise
        self.idle_since[http] = perf_counter()

    async def fetch(self, method, path, fields=None):
        form = urlencode(fields | {"csrfmiddlewaretoken": TOKEN}) if fields else ""
        headers = self.headers | {"Content-Type": "application/x-www-form-urlencoded"}
        async with self._connection() as http:
            head, body = await http.send(method, path, headers if form else self.headers, form)
        return (gzip.decompress(body) if b"encoding: gzip" in head else body).decode()

    async def ask(self, method, path, fields=None):
        text = await self.fetch(method, path, fields)
        self.show(path, text)
        # The answer that the badge is waiting for may be older than this one.
        if self.turn_of["badge"].locked() and 'id="badge"' in text and not path.startswith(BADGE):
            self.start(self.doubt("badge"))
        return text

    def show(self, path, text):
        for name, attributes in PART.findall(text):
            self.parts[name] = {
                key: html.unescape(value) for key, value in DATA.findall(attributes)
            }
            self.text[name] = text
        self.changed.set()

    async def press(self, path, **fields):
        async with self.turn_of[self.main_part]:
            await self.ask("POST", f"{path}?part=1", fields)

    async def until(self, shown):
        """The time at which `shown(self)` came true."""
        while not shown(self):
            self.changed.clear()
            await self.changed.wait()
        return perf_counter()

    @property
    def main_part(self):
        return "table" if "table" in self.parts else "room"

    @property
    def match(self):
        return self.parts.get("table", {}).get("match")

    @property
    def version(self):
        return int(self.parts["table"]["version"])

    @property
    def legal(self):
        return LEGAL_MOVE.findall(self.text["table"])

    @property
    def holds(self):
        return "hold" in self.parts.get("table", {})

    async def _hold(self):
        while await self.until(lambda page: page.holds):
            async with self.turn_of["table"]:
                if self.holds:
                    await self.ask("GET", f"{self.parts['table']['source']}&hold=1")

    async def _listen(self):
        async for message in self.socket:
            notice = json.loads(message)
            match = notice.get("match", self.match)
            if "version" in notice:
                self.heard[match] = max(self.heard[match], notice["version"])
            if "version" not in notice or match != self.match:
                topic = notice["topic"]
                self.doubted |= {
                    name
                    for name, part in self.parts.items()
                    if topic in ("all", *part["live"].split())
                }
            for name in filter(self._lags, self.parts):
                self.start(self.catch_up(name))

    async def doubt(self, name):
        self.doubted.add(name)
        await self.catch_up(name)

    async def catch_up(self, name):
        if self.lag:
            await asyncio.sleep(self.lag())
        async with self.turn_of[name]:
            if self._lags(name):
                self.doubted.discard(name)
                await self.ask("GET", self.parts[name]["source"])

    def _lags(self, name):
        return name in self.doubted or (name == "table" and self.heard[self.match] > self.version)


class Game:
    def __init__(self, number, pages):
        self.number, self.pages = number, pages

    @property
    def over(self):
        return 'id="outcome"' in self.pages[0].text["table"]

    async def move(self, rng):
        """It ends when the rival's table shows the move, for only then can they answer."""
        mover, rival = self.pages
        if not mover.legal:
            mover, rival = rival, mover
        table, turn = mover.parts["table"], TURN.search(mover.text["table"])[1]
        move = {"turn": turn, "since": table["seen"], "action": rng.choice(mover.legal)}
        await mover.press(f"{table['url']}moves/", **move)
        version = mover.version
        # After a game's last move the rival's page may have gone on already.
        await rival.until(lambda page: page.match != table["match"] or page.version >= version)

    async def close(self):
        for page in self.pages:
            await page.close()


def dealer(site, people):
    async def deal(table, previous):
        # Its next game has other players, or each page would hear of games that it does not show.
        number = previous.number + TABLES if previous else table
        two = people[2 * number : 2 * number + 2]
        http = await Http.to(site.port)
        match = await meet(http, *two)
        pages = [await Page(site.port, one.login).open(f"/matches/{match['id']}/") for one in two]
        http.writer.close()
        return Game(number, pages)

    return deal
