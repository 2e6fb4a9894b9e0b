"""Pairs a room's members, with as few repeats as possible and then the closest scores."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations, islice, permutations
from random import Random

from games.rooms.rules import round_robin

# None is the computer.
Pairing = tuple[int, int | None]

# Matching all against all takes seconds for 200. It starts with this many near each member.
_NEAREST = 6
# Up to this many, it looks ahead to the rounds that are still to come.
_MOST_PLANNED = 12
_COMPUTER = -1
# More than any round's differences of score can add up to.
_REPEAT = 10**12


def pair(points: Mapping[int, int], earlier: Iterable[Pairing], rng: Random) -> list[Pairing]:
    """Pairs the members in `points`, who are those present. The leaders' table comes first."""
    order = list(points)
    rng.shuffle(order)
    order.sort(key=lambda member: -points[member])
    met = Counter(frozenset(table) for table in earlier)

    if len(order) <= _MOST_PLANNED and (planned := _planned(order, points, met)):
        return list(_in_order(order, planned))
    nearest = _NEAREST
    while True:
        rival_of = _best(order, points, met, nearest)
        tables = list(_in_order(order, rival_of))
        if nearest >= len(order) or not any(met[frozenset(t)] for t in tables if None not in t):
            return tables
        nearest *= 4


def _planned(
    order: list[int], points: Mapping[int, int], met: Counter[frozenset[int | None]]
) -> dict[int, int]:
    """Pairs a small room so that all can still meet in whole rounds. If they cannot, it is {}."""
    # By place in the order, so that equal scores fall as they were shuffled.
    seats: list[int | None] = [*order, *[None] * (len(order) % 2)]
    times = {
        frozenset((i, j)): met[frozenset((seats[i], seats[j]))]
        for i, j in combinations(range(len(seats)), 2)
    }
    scores = [points[one] for one in order]

    def cost(meeting: frozenset[int]) -> int:
        upper, lower = sorted(meeting)
        if seats[lower] is None:
            # The computer should get a low scorer, so that the leaders play each other.
            return scores[upper] - scores[-1]
        return (scores[upper] - scores[lower]) ** 2

    fewest = min(times.values())
    unmet = frozenset(meeting for meeting, count in times.items() if count == fewest)
    tables = round_robin.cheapest(unmet, cost) or frozenset()
    ids = [*order, _COMPUTER]
    rival_of = {ids[i]: ids[j] for table in tables for i, j in permutations(table)}
    return rival_of if len(rival_of) == len(seats) else {}


def _best(
    order: list[int], points: Mapping[int, int], met: Counter[frozenset[int | None]], nearest: int
) -> dict[int, int]:
    # Loading it takes a quarter of a second, which a site without rooms need not spend.
    import networkx

    def times(one: int, other: int | None) -> int:
        return met[frozenset((one, other))]

    graph = networkx.Graph()
    for index, one in enumerate(order):
        below = order[index + 1 :]
        fresh = islice((other for other in below if not times(one, other)), nearest)
        for other in (*below[:nearest], *fresh):
            cost = _REPEAT * times(one, other) ** 2 + (points[one] - points[other]) ** 2
            graph.add_edge(one, other, weight=cost)
    if len(order) % 2:
        fewest = min(times(one, None) for one in order)
        for one in order:
            if times(one, None) == fewest:
                # The computer should get a low scorer, so that the leaders play each other.
                graph.add_edge(one, _COMPUTER, weight=points[one] - points[order[-1]])
    matched = networkx.min_weight_matching(graph)
    return {one: other for both in matched for one, other in (both, both[::-1])}


def _in_order(order: list[int], rival_of: dict[int, int]) -> Iterator[Pairing]:
    seated = set()
    for one in order:
        if one not in seated:
            seated.add(other := rival_of[one])
            yield one, None if other == _COMPUTER else other
