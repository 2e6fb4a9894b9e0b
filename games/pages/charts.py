from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

WIDTH, HEIGHT, MARGIN = 600, 160, 8


@dataclass(frozen=True)
class Chart:
    """A line chart. Points are evenly spaced, so an evening's play is not lost in a quiet month."""

    line: str
    area: str
    low: float
    high: float
    start: datetime
    end: datetime


def chart(points: Sequence[tuple[datetime, float]]) -> Chart | None:
    if len(points) < 2:
        return None
    values = [value for _, value in points]
    low, high = min(values), max(values)
    scale = (HEIGHT - 2 * MARGIN) / ((high - low) or 1)
    line = " ".join(
        f"{index * WIDTH / (len(values) - 1):.1f},{HEIGHT - MARGIN - (value - low) * scale:.1f}"
        for index, value in enumerate(values)
    )
    area = f"0,{HEIGHT} {line} {WIDTH},{HEIGHT}"
    return Chart(line, area, low, high, points[0][0], points[-1][0])
