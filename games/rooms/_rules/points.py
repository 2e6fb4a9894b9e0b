"""
>>> of_table([1, 1], cards=True)  # Each won as slave.
(4, 4)
>>> of_table([0], cards=False, walkover=True)
(2, 0)
"""

from collections.abc import Sequence

# The slave wins one game in five, so both sides can expect 0.8.
AS_SLAVE = 4
SLAVES_SEAT = 1


def of_table(
    winners: Sequence[int | None], *, cards: bool, walkover: bool = False
) -> tuple[int, int]:
    """By seat in the first game. `winners` has each game's seat; the two change seats between."""
    if walkover and winners[0] is not None:
        winners = [winners[0], 1 - winners[0]]
    points = [0, 0]
    for game, seat in enumerate(winners):
        if seat is not None:
            points[(seat + game) % 2] += AS_SLAVE if cards and seat == SLAVES_SEAT else 1
    return points[0], points[1]
