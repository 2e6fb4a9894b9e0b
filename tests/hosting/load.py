"""Players who keep betting and moving, and remember everything that the server acknowledged."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from random import Random
from threading import Event

import requests

MOST_GAMES = 2000


class Regular:
    def __init__(self, site, name):
        self.caller, self.rng = site.join(name), Random(name)
        self.acknowledged, self.session = {}, None

    def play_until(self, stop):
        for _ in range(MOST_GAMES):
            if stop.is_set():
                return
            try:
                self._finish(self._open_game() or self._new_game())
            except requests.RequestException:
                stop.wait(0.1)

    def lost_in(self, caller):
        """The acknowledged bets and moves that `caller`'s server no longer has."""
        lost = []
        for code, told in self.acknowledged.items():
            stored = caller.get(f"/matches/{code}")
            kept = stored["moves"][: len(told["moves"])] == told["moves"]
            if not kept or stored["stake"] != told["stake"] or stored["version"] < told["version"]:
                lost.append(code)
        return lost

    def _open_game(self):
        return next((m for m in self.caller.get("/matches")["items"] if m["legal"]), None)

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

    def _finish(self, match):
        self.acknowledged[match["id"]] = match
        while match["legal"]:
            action = self.rng.choice(match["legal"])
            match = self.caller.post(
                f"/matches/{match['id']}/moves", turn=match["turn"], action=action
            )
            self.acknowledged[match["id"]] = match


@contextmanager
def under_load(site, players=6):
    regulars, stop = [Regular(site, f"regular{n}") for n in range(players)], Event()
    with ThreadPoolExecutor(players) as pool:
        playing = [pool.submit(regular.play_until, stop) for regular in regulars]
        try:
            yield regulars
        finally:
            stop.set()
    for future in playing:
        future.result()
