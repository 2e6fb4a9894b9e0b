"""What every write shares: the transaction, its locks, its randomness and its notice."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from random import Random, SystemRandom

from django.db import OperationalError, connection, transaction

from games.database.prepared import run
from games.models import Player, statements
from games.models.live import storage_trouble

NOTIFY_CHANNEL = "poison_crown"

rng: Random = SystemRandom()
# Set when this process has committed a notice.
published = threading.Event()
_topics: ContextVar[list[str] | None] = ContextVar("topics", default=None)


@contextmanager
def writing() -> Iterator[None]:
    """Opens a writer's transaction, or joins the one that is already open."""
    if _topics.get() is not None:
        yield
        return
    topics: list[str] = []
    outer = _topics.set(topics)
    try:
        with transaction.atomic():
            yield
            publish(topics)
        if topics:
            published.set()
    except OperationalError:
        with suppress(OSError):
            storage_trouble().touch()
        raise
    finally:
        _topics.reset(outer)


def notify(*topics: str) -> None:
    """Tells open pages, once this transaction has committed, that these topics changed."""
    pending = _topics.get()
    assert pending is not None, "notify() belongs inside writing()"
    pending.extend(topics)


def must_be_writing() -> None:
    """Asserts an open `writing()`, so that nobody calls a helper outside one by mistake."""
    assert _topics.get() is not None, "This belongs inside writing()."


def lock_players(player_ids: Iterable[int]) -> dict[int, Player]:
    return {pk: statements.lock_player(pk) for pk in sorted(set(player_ids))}


def lock_many_players(player_ids: Iterable[int]) -> None:
    """Locks the players in order of id with one statement, for a writer that does not read them."""
    locked = Player.objects.select_for_update(no_key=True).filter(pk__in=list(player_ids))
    list(locked.order_by("pk").values_list("pk"))


def publish(topics: list[str]) -> None:
    unique = list(dict.fromkeys(topics))
    # A NOTIFY carries under 8,000 bytes.
    for start in range(0, len(unique), 200):
        payload = " ".join(unique[start : start + 200])
        if connection.vendor == "postgresql":
            run("SELECT pg_notify(%s, %s)", NOTIFY_CHANNEL, payload)
        else:
            run("INSERT INTO games_notice (topics) VALUES (%s)", payload)
