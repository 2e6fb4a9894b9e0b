"""Shares one response among all who ask the same thing at about the same time.

A request only ever joins a response whose rendering has yet to start. So that is as fresh as one of
its own would be, and there is no cache to invalidate.
"""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")

# The first to ask waits for nobody. Those who follow gather for this long.
GATHER_SECONDS = 0.1


class Sharing(Generic[T]):
    def __init__(self) -> None:
        self._gathering: dict[Hashable, asyncio.Task[T]] = {}
        self._latest: dict[Hashable, asyncio.Task[T]] = {}

    async def answer(self, key: Hashable, draw: Callable[[], Awaitable[T]]) -> T:
        if key not in self._gathering:
            drawing = asyncio.create_task(self._draw(key, draw, self._latest.get(key)))
            self._gathering[key] = self._latest[key] = drawing
        return await asyncio.shield(self._gathering[key])

    async def _draw(
        self, key: Hashable, draw: Callable[[], Awaitable[T]], previous: asyncio.Task[T] | None
    ) -> T:
        if previous:
            await asyncio.sleep(GATHER_SECONDS)
            await asyncio.wait([previous])
        this = self._gathering.pop(key)
        try:
            return await draw()
        finally:
            asyncio.get_running_loop().call_later(GATHER_SECONDS, self._forget, key, this)

    def _forget(self, key: Hashable, drawing: asyncio.Task[T]) -> None:
        if self._latest.get(key) is drawing:
            del self._latest[key]
