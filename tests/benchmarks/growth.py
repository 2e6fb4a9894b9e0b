"""The same pages on a big database and on one a tenth of its size.

200,000 matches and 20,000 players are made by copying `demo`'s games, so each player's own history
stays the same size. It times a move, home, the pizza of the day, history, a profile, the statement,
seven board pages and five admin lists, in process, as the median of 28 requests.
"""

import os
import shutil
import sqlite3
from contextlib import closing
from statistics import median
from time import perf_counter

import django
from django.db import connection
from django.test import Client

from games.rules.betting import GRANT
from tests.sites import Site

SIZES = [(20_000, 2_000), (200_000, 20_000)]
ROUNDS, REPEATS = 4, 6
STRIDE = 100_000
# Admin lists show 50 rows, so both databases fill every page.
PAGES = [
    "/history/", "/players/demo_basil/", "/balance/", "/leaderboard/", "/leaderboard/?page=999999",
    "/leaderboard/?board=pizza", "/leaderboard/?board=easy", "/admin/games/match/",
    "/admin/games/series/", "/admin/games/player/", "/admin/games/ledgerentry/",
    "/admin/accounts/user/", "/", "/daily/", "/leaderboard/?board=daily",
    "/leaderboard/?board=week_wins", "/leaderboard/?board=week_winnings",
]  # fmt: skip
ACCOUNTS = f"SELECT player_id FROM games_standing WHERE board = 'balance' AND id < {STRIDE}"
GAME_TABLES = ["series", "match", "seat", "move", "rating", "ratingchange", "challenge"]


def copy_rows(database, table, copies, only="true", *, newcomers=False, kept=()):
    """Copy k of a row has its ids raised by k strides, k in its names, and is k hours older."""
    columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]

    def value(column):
        if column not in kept and (column == "id" or column.endswith("_id")):
            return f"{column} + k * {STRIDE}"
        if column in ("code", "username", "name_key"):
            return f"{column} || k"
        if column == "created_at":
            return "datetime(created_at, -k || ' hours')"
        return str(GRANT) if newcomers and column in ("balance", "value") else f'"{column}"'

    database.execute(
        f"WITH RECURSIVE copy(k) AS (SELECT {copies[0]} UNION ALL"
        f" SELECT k + 1 FROM copy WHERE k < {copies[-1]}) INSERT INTO {table}"
        f" SELECT {', '.join(map(value, columns))} FROM copy CROSS JOIN {table}"
        f" WHERE id < {STRIDE} AND {only} ORDER BY k, id"
    )


def _grow(file, matches, players):
    """Copies of `demo`'s players with all their games, then players who have only signed up."""
    with closing(sqlite3.connect(file)) as database, database:
        counts = "SELECT (SELECT count(*) FROM games_match), (SELECT count(*) FROM games_player)"
        demo_matches, demo_players = database.execute(counts).fetchone()
        busy = range(1, -(-matches // demo_matches))
        accounts = len(database.execute(ACCOUNTS).fetchall())
        new = range(busy.stop, busy.stop - (busy.stop * demo_players - players) // accounts)
        for table in GAME_TABLES:
            copy_rows(database, f"games_{table}", busy)
        # Each copy's pizza of the day is today's, which is the worst case.
        copy_rows(database, "daily_serving", busy)
        for table, only in [
            ("accounts_user", "NOT is_guest"),
            ("games_player", f"id IN ({ACCOUNTS})"),
            ("games_ledgerentry", f"kind = 'grant' AND player_id IN ({ACCOUNTS})"),
            ("games_standing", "board = 'balance'"),
        ]:
            copy_rows(database, table, busy)
            copy_rows(database, table, new, only, newcomers=True)
        print("Matches and players:", *database.execute(counts).fetchone())


def _requests():
    """Each page as the poorest player, whose rank is the longest count, and then a move."""
    from games.models import Player
    from tests.factories import MatchFactory

    player = Player.objects.filter(user__is_guest=False).order_by("balance", "pk").first()
    player.user.is_staff = player.user.is_superuser = True
    player.user.save()
    client = Client(SERVER_NAME="localhost")
    client.force_login(player.user)
    for path in PAGES * (REPEATS + 1):
        yield path, lambda path=path: client.get(path)
    code = MatchFactory(player=player, opponent="hotseat", pile=100).match.code
    for turn in range(1, REPEATS + 2):
        move = {"turn": turn, "action": turn % 2 + 1}
        path = f"/matches/{code}/moves/"
        yield "a move", lambda m=move, p=path: client.post(p, m, headers={"HX-Request": "true"})


def _measure(file, times, queries):
    connection.close()
    connection.settings_dict["NAME"] = file
    for name, send in _requests():
        made = []
        with connection.execute_wrapper(
            lambda run, *query, made=made: made.append(1) or run(*query)
        ):
            start = perf_counter()
            assert send().status_code == 200, name
            times.setdefault(name, []).append(1000 * (perf_counter() - start))
        queries[name] = len(made)


def worst_ratio(folder):
    site = Site(folder / "growth")
    site.run("demo")
    files = [folder / f"{matches}.sqlite3" for matches, _ in SIZES]
    for file, size in zip(files, SIZES, strict=True):
        shutil.copy(site.data_dir / "poison-crown.sqlite3", file)
        _grow(file, *size)
    os.environ.pop("DATABASE_URL", None)
    os.environ.update(DATA_DIR=str(site.data_dir), DJANGO_SETTINGS_MODULE="config.settings")
    django.setup()
    times, queries = ({}, {}), ({}, {})
    for _ in range(ROUNDS):
        for results in zip(files, times, queries, strict=True):
            _measure(*results)
    ratios = {}
    for name in times[0]:
        small, big = (median(each[name]) for each in times)
        ratios[name] = big / small
        counts = f"{queries[0][name]} -> {queries[1][name]} queries"
        print(f"{name:>28}: {small:5.1f} -> {big:5.1f} ms, {ratios[name]:.2f}x, {counts}")
    return max(ratios.values())
