"""boardgame.io, installed in a temporary folder and spoken to in its own socket.io protocol.

It is version 0.50.2, with the same rules and its FlatFile store, in one Node.js process. It does
not fsync, and it tells the players before it writes. It pushes the whole state, while this site
pushes a version. `vs_peer` leaves out the fetch that follows, and `page_vs_peer` counts it.
"""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from websockets.asyncio.client import connect

from games.rules.pizza import Pizza
from tests.benchmarks.load import Ear, Http
from tests.sites import free_port

PACKAGES = ["boardgame.io@0.50.2", "node-persist@3.1.0"]
PING, PONG, JOIN, EVENT = "2", "3", "40/pizza,", "42/pizza,"


@contextmanager
def serving(folder):
    folder.mkdir()
    shutil.copy(Path(__file__).with_name("peer.js"), folder)
    install = ["npm", "install", "--prefix", folder, "--silent", "--ignore-scripts", "--no-audit"]
    subprocess.run([*install, *PACKAGES], check=True)
    port, env = free_port(), os.environ | {"NODE_ENV": "production"}
    command = ["node", "peer.js", str(port)]
    with subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.PIPE) as server:
        try:
            assert b"ready" in server.stdout.readline()
            yield port
        finally:
            server.kill()


class Game:
    def __init__(self, code):
        self.code, self.state, self.credentials, self.ears = code, None, [], []

    @property
    def over(self):
        return "gameover" in self.state["ctx"]

    async def join(self, port, credentials):
        url = f"ws://127.0.0.1:{port}/socket.io/?EIO=4&transport=websocket"
        socket = await connect(url, proxy=None, ping_interval=None, compression=None)
        await socket.recv()
        await socket.send(JOIN)
        await socket.recv()
        ear = Ear(socket, self._version_in)
        await socket.send(
            EVENT + json.dumps(["sync", self.code, str(len(self.ears)), credentials, 2])
        )
        await ear.hears(0)
        self.ears.append(ear)
        self.credentials.append(credentials)

    async def move(self, rng):
        seat, version = int(self.state["ctx"]["currentPlayer"]), self.state["_stateID"]
        bite = rng.choice(Pizza(self.state["G"]["left"], last=self.state["G"]["last"]).legal)
        who = {"playerID": str(seat), "credentials": self.credentials[seat]}
        action = {"type": "MAKE_MOVE", "payload": {"type": "bite", "args": [bite], **who}}
        message = ["update", action, version, self.code, str(seat)]
        await self.ears[seat].socket.send(EVENT + json.dumps(message))
        await self.ears[seat].hears(version + 1)
        return self.ears[1 - seat].hears(version + 1)

    async def close(self):
        for ear in self.ears:
            await ear.close()

    async def _version_in(self, socket, text):
        if text == PING:
            await socket.send(PONG)
        if not text.startswith((EVENT + '["update"', EVENT + '["sync"')):
            return None
        kind, _, news, *_ = json.loads(text.removeprefix(EVENT))
        state = news["state"] if kind == "sync" else news
        if self.state is None or state["_stateID"] > self.state["_stateID"]:
            self.state = state
        return state["_stateID"]


def dealer(port):
    async def deal(table, previous):
        http = await Http.to(port)
        game = Game((await http.post("/games/pizza/create", {"numPlayers": 2}))["matchID"])
        for seat in "01":
            body = {"playerID": seat, "playerName": f"player{table}-{seat}"}
            joined = await http.post(f"/games/pizza/{game.code}/join", body)
            await game.join(port, joined["playerCredentials"])
        http.writer.close()
        return game

    return deal
