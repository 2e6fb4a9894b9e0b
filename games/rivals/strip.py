"""The strip: a trial's games as columns of five rounds, with a crown where the king came."""

from typing import NamedTuple

from django.template.loader import render_to_string

from games.rivals.rules.court import ROUNDS, Habit, Seen

_WIDTH, _HEIGHT, _MARGIN = 26, 14, 14


class _Column(NamedTuple):
    number: int
    x: int
    seen: Seen | None
    # The round that the habit named, once it is confessed.
    named: int | None
    # The king's round in the game before, from which a line leads to this one's.
    before: int | None


def strip(games: list[Seen], length: int, *, now: int = 0, habit: Habit | None = None) -> str:
    """Draws the games so far, and room for the rest. A `habit` adds the rounds that it named."""
    seen = dict(enumerate(games, 1))
    named = dict(enumerate(habit.rounds_for(games), 1)) if habit else {}
    kings = {number + 1: game.king for number, game in seen.items()}
    columns = [
        _Column(n, _MARGIN + (n - 1) * _WIDTH, seen.get(n), named.get(n), kings.get(n))
        for n in range(1, length + 1)
    ]
    size = f"{_MARGIN + length * _WIDTH} {(len(ROUNDS) + 1) * _HEIGHT}"
    context = {"columns": columns, "rounds": ROUNDS, "size": size, "now": now, "habit": habit}
    return render_to_string("rivals/_strip.html", context)
