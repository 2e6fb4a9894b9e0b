"""What idle sockets cost one worker, read from /proc."""

import asyncio
from contextlib import suppress
from pathlib import Path

import uvloop

from tests.benchmarks.ours import open_socket
from tests.sites import Site

SOCKETS = 2000


def _usage(pid):
    status = dict(
        line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines()
    )
    handles = 0
    for descriptor in Path(f"/proc/{pid}/fd").iterdir():
        with suppress(FileNotFoundError):
            handles += descriptor.readlink().suffix == ".sqlite3"
    return int(status["VmRSS"].split()[0]), int(status["Threads"]), handles


async def _with_sockets(site):
    sockets = [await open_socket(site.port, f"match=m{n // 2}&lobby=1") for n in range(SOCKETS)]
    await asyncio.sleep(2)
    usage = _usage(site.process.pid)
    for socket in sockets:
        await socket.send("ping")
        assert "pong" in await socket.recv()
        await socket.close()
    return usage


def kilobytes_each(folder):
    with Site(folder / "sockets", RATE_LIMITS="off") as site:
        before = _usage(site.start().process.pid)
        after = uvloop.run(_with_sockets(site))
    print(f"{SOCKETS} idle sockets: (KB, threads, database handles) {before} -> {after}")
    return (after[0] - before[0]) / SOCKETS
