"""What the games at a table are worth.

>>> of_table([1, 1], cards=True)  # Each won as slave.
(4, 4)
>>> of_table([0], cards=False, walkover=True)
(2, 0)
"""

from collections.abc import Sequence

# The slave wins one game in five, so both sides can expect 0.8.
AS_SLAVE = 4
SLAVES_SEAT = 1


def swapped(seat: int, game_number: int) -> int:
    """Converts a player's seat in the first game to their seat in this one, or back."""
    return seat if game_number == 1 else 1 - seat


def of_table(
    winners: Sequence[int | None], *, cards: bool, walkover: bool = False
) -> tuple[int, int]:
    """Returns a table's points, by seat in the first game."""
    if walkover and winners[0] is not None:
        winners = [winners[0], 1 - winners[0]]
    points = [0, 0]
    # `winners` has each game's winning seat, and the two change seats between games.
    for number, seat in enumerate(winners, 1):
        if seat is not None:
            points[swapped(seat, number)] += AS_SLAVE if cards and seat == SLAVES_SEAT else 1
    return points[0], points[1]
