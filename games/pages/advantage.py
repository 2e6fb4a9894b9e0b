"""Charts who was winning at each move: above the middle for the starter, below for the other."""

from collections.abc import Sequence
from typing import NamedTuple

from games.rules.review import Judgement

WIDTH, MIDDLE, SWING, MARGIN = 300, 40, 28, 8


class Advantage(NamedTuple):
    line: str
    area: str
    # The positions in which a mistake was made.
    mistakes: list[tuple[str, int]]
    # Where the replay stands, unless that is before these moves.
    cursor: str | None
    first_step: int
    last_step: int


def advantage(moves: Sequence[Judgement], step: int) -> Advantage | None:
    if not moves:
        return None
    first = moves[0].before.turn - 1
    leaders = [moves[0].leader_before, *(move.leader_after for move in moves)]
    across = (MARGIN + index * (WIDTH - 2 * MARGIN) / len(moves) for index in range(len(leaders)))
    heights = (MIDDLE + SWING * (2 * leader - 1) for leader in leaders)
    points = [(f"{x:.1f}", y) for x, y in zip(across, heights, strict=True)]
    line = " ".join(f"{x},{y}" for x, y in points)
    return Advantage(
        line=line,
        area=f"{points[0][0]},{MIDDLE} {line} {points[-1][0]},{MIDDLE}",
        mistakes=[point for point, move in zip(points, moves, strict=False) if move.blunder],
        cursor=points[step - first][0] if step >= first else None,
        first_step=first,
        last_step=first + len(moves),
    )
