"""Finds rounds for a small room that still leave a way for everyone to meet everyone."""

from collections.abc import Callable, Iterator
from functools import lru_cache

Meeting = frozenset[int]
Round = frozenset[Meeting]


def cheapest(unmet: frozenset[Meeting], cost: Callable[[Meeting], int]) -> Round | None:
    """Returns the cheapest round that leaves the other meetings as whole rounds, or None."""
    everyone = sorted(frozenset().union(*unmet))
    if len({sum(one in meeting for meeting in unmet) for one in everyone}) != 1:
        return None
    options = sorted(_rounds(everyone, unmet), key=lambda each: sum(map(cost, each)))
    return next((each for each in options if _make_whole_rounds(unmet - each)), None)


@lru_cache(maxsize=4096)
def _make_whole_rounds(unmet: frozenset[Meeting]) -> bool:
    if not unmet:
        return True
    # Any one meeting must be in some round, and the rounds' order is free, so start with it.
    first = frozenset([min(unmet, key=sorted)])
    others = sorted(frozenset().union(*unmet).difference(*first))
    return any(_make_whole_rounds(unmet - first - rest) for rest in _rounds(others, unmet))


def _rounds(waiting: list[int], unmet: frozenset[Meeting]) -> Iterator[Round]:
    if not waiting:
        yield frozenset()
    for other in waiting[1:]:
        if (meeting := frozenset((waiting[0], other))) in unmet:
            rest = [one for one in waiting if one not in meeting]
            yield from (each | {meeting} for each in _rounds(rest, unmet))
