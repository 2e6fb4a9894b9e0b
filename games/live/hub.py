"""Which of this worker's sockets and held requests follow which topic.

It is used on the event loop alone.
"""

import json
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Iterable
from time import time
from typing import NamedTuple

Listener = Callable[[str], None]
EVERYTHING = "all"
# What a listener is told when notices may have been missed.
ANYTHING = json.dumps({"topic": EVERYTHING})
MOST_REMEMBERED = 10_000


class _Change(NamedTuple):
    heard_at: float = 0
    version: int = 0


_listeners: defaultdict[str, set[Listener]] = defaultdict(set)
# Recent changes by topic, oldest first, for a listener that arrives just after one.
_changes: OrderedDict[str, _Change] = OrderedDict()


def subscribe(listener: Listener, topics: Iterable[str]) -> None:
    for topic in (EVERYTHING, *topics):
        _listeners[topic].add(listener)


def unsubscribe(listener: Listener, topics: Iterable[str]) -> None:
    for topic in (EVERYTHING, *topics):
        _listeners[topic].discard(listener)
        if not _listeners[topic]:
            del _listeners[topic]


def has_listeners() -> bool:
    return EVERYTHING in _listeners


def version_of(code: str) -> int:
    return _changes.get(f"match:{code}", _Change()).version


def may_have_changed(topics: Iterable[str], since: float) -> bool:
    known = [_changes[topic] for topic in (EVERYTHING, *topics) if topic in _changes]
    if len(_changes) >= MOST_REMEMBERED:
        # What has been forgotten may be as new as the oldest that has not.
        known.append(next(iter(_changes.values())))
    return any(change.heard_at >= since for change in known)


def players_listening() -> list[int]:
    """Lists the players with a page open. It copies the topics, so any thread may call it."""
    return [int(topic[7:]) for topic in list(_listeners) if topic.startswith("player:")]


def deliver(notices: Iterable[str]) -> None:
    """Remembers each notice, and passes it to the listeners of its topic.

    A notice reads `lobby`, `match:ID=VERSION` or `player:7`. A notice for a player that came from
    one of their matches reads `player:7@ID=VERSION`.
    """
    for notice in notices:
        about, _, version = notice.partition("=")
        topic, _, match = about.partition("@")
        _remember(topic, _Change(time(), int(version or 0)))
        if listeners := _listeners.get(topic):
            said = {"topic": topic.partition(":")[0], "match": match, "version": int(version or 0)}
            text = json.dumps({name: value for name, value in said.items() if value})
            for listener in listeners:
                listener(text)


def _remember(topic: str, change: _Change) -> None:
    _changes[topic] = change
    _changes.move_to_end(topic)
    if len(_changes) > MOST_REMEMBERED:
        _changes.popitem(last=False)
