"""One line on a terminal that says how far a long command has come."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

# What is on the line, or None where nobody watches: in a pipe, or in a server.
_line: ContextVar[str | None] = ContextVar("progress", default=None)


@contextmanager
def shown() -> Iterator[None]:
    """Shows progress inside the block, then wipes it so that what follows starts a clean line."""
    outer = _line.set("" if sys.stderr.isatty() else None)
    try:
        yield
    finally:
        clear()
        _line.reset(outer)


def clear() -> None:
    _draw("")


def stage(name: str) -> None:
    _draw(f"{name}...")


def counted(name: str, items: Iterable[T], total: Callable[[], float]) -> Iterator[T]:
    """Yields the items and shows a percentage. It calls the costly `total` only on a terminal."""
    if _line.get() is None:
        yield from items
        return
    stage(name)
    expected = max(total(), 1)
    for done, item in enumerate(items, 1):
        yield item
        _draw(f"{name}... {min(100, int(100 * done / expected))}%")


def _draw(text: str) -> None:
    if (before := _line.get()) is not None and text != before:
        # Spaces, since not every Windows console knows the code that clears a line.
        sys.stderr.write(f"\r{' ' * len(before)}\r{text}")
        sys.stderr.flush()
        _line.set(text)
