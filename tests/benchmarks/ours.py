"""Rated pizza games between two accounts, through the API, with a socket for each player."""

import json
from typing import NamedTuple

from websockets.asyncio.client import connect

from games.rules.pizza import Pizza
from tests.benchmarks.load import Ear, Http

ENROL = """
from django.test import Client
from accounts import tokens
from accounts.models import User
from games.play import players
for number in range({count}):
    user, browser = User(username=f"player{{number}}"), Client()
    players.join(user)
    browser.force_login(user)
    print(tokens.issue(user), browser.cookies["sessionid"].value)
"""


class Person(NamedTuple):
    token: str
    login: str


def enrol(site, count):
    made = site.run("shell", "--verbosity", 0, "--command", ENROL.format(count=count))
    return [Person(*line.split()) for line in made.stdout.splitlines()]


async def meet(http, host, guest):
    terms = {"game": "pizza", "rated": True, "seconds_per_move": 3600}
    challenge = await http.post("/api/v1/challenges", terms, host.token)
    return await http.post(f"/api/v1/challenges/{challenge['id']}/accept", {}, guest.token)


def open_socket(port, query):
    return connect(f"ws://127.0.0.1:{port}/live/?{query}", proxy=None, ping_interval=None)


async def _version_in(socket, text):
    return json.loads(text).get("version")


class Game:
    def __init__(self, http, match, seats, ears):
        self.http, self.match, self.seats, self.ears = http, match, seats, ears

    @property
    def over(self):
        return self.match["status"] != "active"

    async def move(self, rng):
        match = self.match
        last = match["moves"][-1]["action"] if match["moves"] else 0
        body = {"turn": match["turn"], "action": rng.choice(Pizza(match["left"], last=last).legal)}
        (seat,) = match["awaited"]
        path = f"/api/v1/matches/{match['id']}/moves"
        self.match = await self.http.post(path, body, self.seats[seat].token)
        return self.ears[1 - seat].hears(self.match["version"])

    async def close(self):
        self.http.writer.close()
        for ear in self.ears:
            await ear.close()


def dealer(site, people):
    async def deal(table, previous):
        host, guest = people[2 * table : 2 * table + 2]
        http = previous.http if previous else await Http.to(site.port)
        match = await meet(http, host, guest)
        query = f"match={match['id']}"
        ears = [Ear(await open_socket(site.port, query), _version_in) for _ in range(2)]
        return Game(http, match, [guest, host] if match["seat"] == 0 else [host, guest], ears)

    return deal
