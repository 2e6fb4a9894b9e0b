"""`make bench`. docs/performance.md explains each figure. All load stays on loopback."""

import argparse
import json
import os
import resource
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import uvloop

from tests.benchmarks import (
    costs,
    crowd,
    growth,
    load,
    lobby,
    ours,
    pages,
    peer,
    room,
    room_growth,
    sockets,
    trips,
)
from tests.sites import Site, empty_postgres

STOCK = (sys.executable, "-m", "tests.benchmarks.stock")


def compare(folder, options):
    """The servers take turns, round by round, so that a noisy minute hits them all."""
    with (
        Site(folder / "site", RATE_LIMITS="off") as site,
        Site(folder / "stock", STOCK, RATE_LIMITS="off") as stock,
        peer.serving(folder / "peer") as peer_port,
    ):
        people, stock_people = (
            ours.enrol(each.start("--workers", options.workers), 2 * load.TABLES * options.games)
            for each in (site, stock)
        )
        deals = {
            "site": ours.dealer(site, people),
            "pages": pages.dealer(site, people),
            "stock ASGI": ours.dealer(stock, stock_people),
            "boardgame.io": peer.dealer(peer_port),
        }
        runs = {name: [] for name in deals}
        for turn in range(options.rounds + 1):
            for name, deal in deals.items():
                run = uvloop.run(load.flat_out(deal, options.games))
                if turn:  # The first round only warms up.
                    runs[name].append(run)
                    print(f"{name:>12}: {run}", flush=True)
        told = {name: uvloop.run(load.paced(deals[name])) for name in ("site", "boardgame.io")}
        print("Opponent told, p50 ms:", {name: round(ms, 2) for name, ms in told.items()})
        audited = site.run("audit")
        assert audited.returncode == 0, audited.stdout

    def against(name, ours="site"):
        pairs = zip(runs[ours], runs[name], strict=True)
        return median(own.per_second / other.per_second for own, other in pairs)

    return {
        "page_vs_peer": against("boardgame.io", "pages"),
        "vs_peer": against("boardgame.io"),
        "vs_stock_asgi": against("stock ASGI"),
        "tail": median(run.p99 / run.p50 for run in runs["site"]),
        "notify_vs_peer": told["site"] / told["boardgame.io"],
    }


def open_pages(folder):
    with Site(folder / "pages", RATE_LIMITS="off") as site:
        people = ours.enrol(site.start(), 220)
        crowd.hoard(site)
        return uvloop.run(costs.measure(site, people)) | uvloop.run(crowd.measure(site, people))


def pages_on_postgres(folder, options):
    with (
        empty_postgres() as url,
        Site(folder / "postgres", RATE_LIMITS="off", DATABASE_URL=url) as site,
    ):
        site.start("--workers", options.workers)
        deal = pages.dealer(site, ours.enrol(site, 2 * load.TABLES * options.games))
        _warm_up, *runs = (uvloop.run(load.flat_out(deal, options.games)) for _ in range(4))
    print("Pages on PostgreSQL:", *runs, sep="\n  ")
    return {"pages_on_postgres": median(run.per_second for run in runs)}


def main():
    parts = {
        "pages": open_pages,
        "lobby": lobby.measure,
        "peer": lambda folder: compare(folder, options),
        "room": room.full_room,
        "school": room.school,
        "room_growth": room_growth.measure,
        "trips": trips.measure,
        "sockets": lambda folder: {"socket_kb": sockets.kilobytes_each(folder)},
        "growth": lambda folder: {"growth": growth.worst_ratio(folder)},
    }
    if os.environ.get("DATABASE_URL"):
        parts = {"postgres": lambda folder: pages_on_postgres(folder, options)} | parts
    parser = argparse.ArgumentParser()
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--games", type=int, default=3, help="at each table, in each round")
    options, figures = parser.parse_args(), {}
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65_536), most_files))
    with TemporaryDirectory(prefix="poison-crown-bench-") as folder:
        # In the order above, since `growth` sets this process up for SQLite.
        for name in filter(options.only.__contains__, parts):
            figures |= parts[name](Path(folder))
    print(json.dumps({name: round(figure, 2) for name, figure in figures.items()}))


if __name__ == "__main__":
    main()
