from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rooms.rules.pairing import pair


def all_pairings(members):
    if not members:
        yield []
        return
    first, *rest = members
    for index, other in enumerate(rest):
        for tables in all_pairings(rest[:index] + rest[index + 1 :]):
            yield [(first, other), *tables]


def evenings(size, rounds, rng):
    """Yields who is present with their points, the earlier tables, and the new ones."""
    points, earlier = dict.fromkeys(range(size), 0), []
    arrives = {member: rng.choice([0, 0, 0, rng.randrange(rounds)]) for member in points}
    for number in range(rounds):
        here = {m: p for m, p in points.items() if arrives[m] <= number and rng.random() < 0.9}
        if here:
            tables = pair(here, earlier, rng)
            yield here, list(earlier), tables
            earlier += tables
            for member in here:
                points[member] += rng.choice([0, 1, 1, 2, 4, 5])


def check_seats_and_turns_with_the_computer(here, earlier, tables):
    assert sorted(m for table in tables for m in table if m is not None) == sorted(here)
    alone = [member for member, rival in tables if rival is None]
    assert len(alone) == len(here) % 2
    before = Counter(member for member, rival in earlier if rival is None)
    assert all(before[member] == min(before[each] for each in here) for member in alone)


def cost(tables, here, earlier):
    met = Counter(map(frozenset, earlier))
    people = [table for table in tables if None not in table]
    return (
        sum(met[frozenset(table)] > 0 for table in people),
        sum((here[one] - here[other]) ** 2 for one, other in people),
    )


@settings(max_examples=60)
@given(st.integers(2, 10), st.integers(1, 12), st.integers(0, 10**6))
def test_a_small_room_repeats_only_when_it_must_and_is_as_close_as_can_be(size, rounds, seed):
    for here, earlier, tables in evenings(size, rounds, Random(seed)):
        check_seats_and_turns_with_the_computer(here, earlier, tables)
        before = Counter(member for member, rival in earlier if rival is None)
        due = [m for m in here if before[m] == min(before[each] for each in here)]
        possible = [
            cost(others, here, earlier)
            for alone in (due if len(here) % 2 else [None])
            for others in all_pairings([member for member in here if member != alone])
        ]
        repeats, spread = cost(tables, here, earlier)
        assert (repeats == 0) == (min(possible)[0] == 0)
        if (
            repeats == 0
            and len(here) % 2 == 0
            and len(here) <= 6
            and (len(here) <= 4 or not earlier)
        ):
            # Later rounds of six give up some closeness, so that all can still meet.
            assert spread == min(possible)[1]


@settings(max_examples=8)
@given(st.integers(30, 200), st.integers(0, 10**6))
def test_a_large_room_has_no_repeats_and_pairs_neighbours(size, seed):
    for here, earlier, tables in evenings(size, 5, Random(seed)):
        check_seats_and_turns_with_the_computer(here, earlier, tables)
        met, people = set(map(frozenset, earlier)), [t for t in tables if None not in t]
        assert met.isdisjoint(map(frozenset, people))
        # No two tables could trade rivals and be closer, without a repeat.
        for (a, b), (c, d) in combinations(people, 2):
            for traded in ([(a, c), (b, d)], [(a, d), (b, c)]):
                if met.isdisjoint(map(frozenset, traded)):
                    assert cost(traded, here, []) >= cost([(a, b), (c, d)], here, [])


@pytest.mark.parametrize("size", [2, 3, 11, 29, 199, 200])
def test_the_smallest_and_largest_rooms(size):
    for each in evenings(size, 4, Random(size)):
        check_seats_and_turns_with_the_computer(*each)


def test_everyone_meets_the_computer_once_before_anyone_does_twice():
    earlier, rng = [], Random(1)
    for _ in range(14):
        earlier += pair(dict.fromkeys(range(7), 0), earlier, rng)
    alone = [member for member, rival in earlier if rival is None]
    assert sorted(alone[:7]) == sorted(alone[7:]) == list(range(7))


def test_a_far_rival_is_taken_before_a_repeat():
    points = {member: member for member in range(60)}
    # Member 59 is free only for 0, who is needed only there.
    earlier = [(59, other) for other in range(1, 59)]
    assert (59, 0) in pair(points, earlier, Random(0))


@pytest.mark.parametrize("size", range(2, 13))
def test_in_a_small_room_everyone_meets_everyone_before_anyone_twice(size):
    for seed in range(30 if size < 9 else 2):
        rng, earlier, points = Random(seed), [], dict.fromkeys(range(size), 0)
        for _ in range(size - 1 + size % 2):
            earlier += pair(points, earlier, rng)
            points = {member: total + rng.choice([0, 1, 2]) for member, total in points.items()}
        assert max(Counter(map(frozenset, earlier)).values()) == 1
