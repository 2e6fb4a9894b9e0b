"""When work that is no move may start. All threads share one interpreter.

A job that runs beside a move halves that move's speed, and five jobs at once take half as long
again as they would one after another.
"""

from collections.abc import Callable
from threading import Event, Lock
from time import monotonic
from typing import TypeVar

T = TypeVar("T")

GIVE_WAY_SECONDS = 0.4
# A page gives up on a request after 3 seconds.
MOST_DELAY_SECONDS = 2.5
# A job that takes longer than this holds up no other.
TURN_SECONDS = 0.05


class Turns:
    def __init__(self, no_moves: Event, *, one_by_one: bool) -> None:
        self._no_moves, self._turn_seconds = no_moves, TURN_SECONDS if one_by_one else 0
        self._door, self._last_done, self._turn_ends = Lock(), Event(), 0.0

    def queued(self, job: Callable[[], T]) -> Callable[[], T]:
        """`job`, which first waits for the moves, and then for the last such job to end."""
        latest, done = monotonic() + MOST_DELAY_SECONDS, Event()

        def in_turn() -> T:
            # Outside the door, or a fresh job would hold up one that is overdue.
            self._no_moves.wait(min(GIVE_WAY_SECONDS, latest - monotonic()))
            with self._door:
                self._last_done.wait(self._turn_ends - monotonic())
                self._last_done, self._turn_ends = done, monotonic() + self._turn_seconds
            try:
                return job()
            finally:
                done.set()

        return in_turn
