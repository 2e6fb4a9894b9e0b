"""Players who keep betting and moving, and remember everything that the server acknowledged."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import count
from random import Random
from threading import Event

import requests

from tests.sites import Caller

MOST_STEPS = 2000
MOST_ROUNDS = 500
# Nobody runs out of time, however slowly the server comes back.
CLOCK = 3600


class Player:
    def __init__(self, caller, name):
        self.caller, self.name, self.rng = caller, name, Random(name)
        self.acknowledged = {}

    def lost_in(self, caller):
        """The acknowledged bets and moves that `caller`'s server no longer has."""
        lost = []
        for code, told in self.acknowledged.items():
            stored = caller.get(f"/matches/{code}")
            # Not a prefix: a rival's card, once it is turned, may be listed before one's own.
            kept = all(move in stored["moves"] for move in told["moves"])
            same = all(told[key] in (None, stored[key]) for key in ("stake", "winner", "next"))
            if not (kept and same) or stored["version"] < told["version"]:
                lost.append(code)
        return lost

    def open_game(self):
        return next((m for m in self.caller.get("/matches")["items"] if m["legal"]), None)

    def play(self, match):
        """Until the game is over, or it is the rival's move."""
        self.acknowledged[match["id"]] = match
        while match["legal"]:
            action = self.rng.choice(match["legal"])
            match = self.caller.post(
                f"/matches/{match['id']}/moves", turn=match["turn"], action=action
            )
            self.acknowledged[match["id"]] = match


class Party:
    """One thread's players. A `step` may be cut short anywhere, and the next one carries on."""

    def play_until(self, stop):
        for _ in range(MOST_STEPS):
            while not stop.is_set():
                try:
                    self.step()
                    break
                except requests.RequestException:
                    stop.wait(0.1)

    def games(self):
        # Copies, since the party's thread may be adding to them.
        told = [match for player in self.players for match in player.acknowledged.copy().values()]
        return {match["id"]: match for match in sorted(told, key=lambda m: m["version"])}.values()

    def lost(self):
        return [code for player in self.players for code in player.lost_in(player.caller)]


class Regular(Player, Party):
    """Bets, and eats pizza with the computer."""

    def __init__(self, site, name):
        super().__init__(site.join(name), name)
        self.players, self.session = [self], None

    def step(self):
        self.play(self.open_game() or self._new_game())

    def _new_game(self):
        session = self.session and self.caller.get(f"/sessions/{self.session}")
        if not session or session["status"] != "active":
            # If the answer to this is lost, the session stays unknown and pizza goes on alone.
            with suppress(AssertionError):
                self.session = self.caller.post("/sessions", purse=1000)["id"]
        elif self.rng.random() < 0.7:
            number = len(session["matches"]) + 1
            return self.caller.post(
                f"/sessions/{self.session}/bets", number=number, side="king", stake=100
            )
        return self.caller.post("/pizza", opponent="medium")


class Couple(Party):
    """Plays rated pairs."""

    def __init__(self, site):
        self.players = [Player(site.join(name), name) for name in ("one", "other")]

    def step(self):
        turns = [(player, match) for player in self.players if (match := player.open_game())]
        for player, match in turns:
            player.play(match)
        if not turns:
            one, other = self.players
            terms = {"game": "pizza", "pair": True, "rated": True, "seconds_per_move": CLOCK}
            waiting = other.caller.get("/challenges")["items"]
            offer = (waiting or [one.caller.post("/challenges", opponent=other.name, **terms)])[0]
            other.play(other.caller.post(f"/challenges/{offer['id']}/accept"))


class Lesson(Party):
    """A room of three, so one plays the computer, in rounds of pizza and of cards by turns."""

    def __init__(self, site):
        self.host = site.join("teacher")
        self.room = self.host.post("/rooms", name="Lesson")
        self.path = f"/rooms/{self.room['id']}"
        self.players = [_guest(site, self.room, f"Pupil {n}") for n in range(3)]

    def step(self):
        for player in self.players:
            self.room = player.caller.get(self.path)
            if self.room["match"]:
                player.play(player.caller.get(f"/matches/{self.room['match']}"))
        played, under_way = _rounds(self.room), (self.room["round"] or {}).get("status") == "active"
        if not under_way and played < MOST_ROUNDS:
            terms = {"game": "duel" if played % 2 else "pizza", "seconds_per_move": CLOCK}
            self.room = self.host.post(f"{self.path}/rounds", number=played + 1, **terms)

    def lost(self):
        stored = self.host.get(self.path)
        points = {member["id"]: member["points"] for member in stored["members"]}
        poorer = [m["nickname"] for m in self.room["members"] if points[m["id"]] < m["points"]]
        return super().lost() + poorer + ["a round"] * (_rounds(stored) < _rounds(self.room))


class Diners(Party):
    """Guests who come one after another, since each has one attempt at the pizza of the day."""

    def __init__(self, site):
        self.site, self.players, self.arrivals = site, [], count()
        self.host = site.join("waiter")
        self.room = self.host.post("/rooms", name="The way in for guests")
        self.diner, self.served = None, {}

    def step(self):
        if not self.diner:
            # Or the room would fill up.
            path = f"/rooms/{self.room['id']}"
            for member in self.host.get(path)["members"]:
                self.host.send("DELETE", f"{path}/members/{member['id']}")
            self.diner = _guest(self.site, self.room, f"Diner {next(self.arrivals)}")
            self.players.append(self.diner)
        day = self.diner.caller.get("/daily")
        if course := next((each for each in day["courses"] if not each["result"]), None):
            match = self.diner.caller.post(f"/daily/{course['number']}")
            attempt = (self.diner.name, day["date"], course["number"])
            assert self.served.setdefault(attempt, match["id"]) == match["id"], "a second attempt"
            self.diner.play(match)
        else:
            self.diner = None


def _rounds(room):
    return room["round"]["number"] if room["round"] else 0


def _guest(site, room, nickname):
    joined = Caller(site.url, "").post("/rooms/join", code=room["code"], nickname=nickname)
    return Player(Caller(site.url, joined["token"]), nickname)


@contextmanager
def under_load(site, players=6):
    """Gives the parties, the regulars first."""
    others, stop = [Couple(site), Lesson(site), Diners(site)], Event()
    for party in others:
        while not party.games():
            party.step()
    parties = [*(Regular(site, f"regular{n}") for n in range(players)), *others]
    with ThreadPoolExecutor(len(parties)) as pool:
        playing = [pool.submit(party.play_until, stop) for party in parties]
        try:
            yield parties
        finally:
            stop.set()
    for future in playing:
        future.result()
