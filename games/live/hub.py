"""Which of this worker's sockets follow which topic. Used on the event loop alone."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable

Listener = Callable[[str], None]
EVERYTHING = "all"

_listeners: defaultdict[str, set[Listener]] = defaultdict(set)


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


def deliver(notices: Iterable[str]) -> None:
    """A notice is a topic, such as `lobby`, `player:7` or `match:ID=VERSION`."""
    for notice in notices:
        topic, _, version = notice.partition("=")
        if listeners := _listeners.get(topic):
            kind = {"topic": topic.partition(":")[0]}
            text = json.dumps(kind | {"version": int(version)} if version else kind)
            for listener in listeners:
                listener(text)
