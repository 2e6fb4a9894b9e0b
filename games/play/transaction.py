"""What every write shares: the transaction, its locks, its randomness and its notice."""

import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from random import Random, SystemRandom

from django.db import connection, transaction

from games.models import Player, statements

if sys.platform != "win32":
    import fcntl

NOTIFY_CHANNEL = "poison_crown"

rng: Random = SystemRandom()
_turn_to_write = threading.Lock()
_topics: ContextVar[list[str] | None] = ContextVar("topics", default=None)


@contextmanager
def writing() -> Iterator[None]:
    """One transaction. Nested inside another, it joins it."""
    if _topics.get() is not None:
        yield
        return
    topics: list[str] = []
    outer = _topics.set(topics)
    try:
        with _queue_for_sqlite(), transaction.atomic():
            yield
            _publish(topics)
    finally:
        _topics.reset(outer)


def notify(*topics: str) -> None:
    """Tells open pages, once this transaction has committed, that these topics changed."""
    pending = _topics.get()
    assert pending is not None, "notify() belongs inside writing()"
    pending.extend(topics)


def lock_players(player_ids: Iterable[int]) -> dict[int, Player]:
    # no_key: a full row lock would block every insert that merely refers to the player.
    players = Player.objects.select_for_update(no_key=True, of=["self"]).select_related("user")
    return {player.pk: player for player in players.filter(pk__in=player_ids).order_by("pk")}


def lock_player(player_id: int) -> Player:
    return lock_players([player_id])[player_id]


def _publish(topics: list[str]) -> None:
    unique = list(dict.fromkeys(topics))
    # A NOTIFY carries under 8,000 bytes.
    for start in range(0, len(unique), 200):
        payload = " ".join(unique[start : start + 200])
        if connection.vendor == "postgresql":
            statements.run("SELECT pg_notify(%s, %s)", NOTIFY_CHANNEL, payload)
        else:
            statements.run("INSERT INTO games_notice (topics) VALUES (%s)", payload)


@contextmanager
def _queue_for_sqlite() -> Iterator[None]:
    """SQLite makes a waiting writer sleep and retry. A lock wakes the next one at once."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        yield
        return
    with _turn_to_write, Path(f"{connection.settings_dict['NAME']}-writers").open("ab", 0) as file:
        if sys.platform != "win32":
            fcntl.flock(file, fcntl.LOCK_EX)
        yield
