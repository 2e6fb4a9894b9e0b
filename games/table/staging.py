"""How a table's news is played out: what is heard, and how long the cards lie face down."""

from typing import NamedTuple

from games.models import Ending
from games.table.pizza_board import PizzaBoard
from games.table.table import Table

_MOST_SUSPENSE = 4


class Staging(NamedTuple):
    # The classes by which timing.css plays it out.
    motion: str
    # Names in sounds.js. The first are spread over the news, and the others follow it.
    sounds: str
    last_sounds: str


def staging(table: Table) -> Staging:
    view, board = table.match, table.board
    if isinstance(board, PizzaBoard):
        motion = f"last-beat-{len(board.beats) - 1}"
        sounds = " ".join(beat.sound for beat in board.beats) if board.news else ""
    elif board.news:
        motion, sounds = f"turning suspense-{_suspense(table)}", "card none none turn none"
    else:
        motion, sounds = "dealt" if not board.seen and len(view.awaited) == 2 else "", ""
    return Staging(f"animated {motion}", sounds, _last_sounds(table) if board.news else "")


def _suspense(table: Table) -> int:
    """Rates how long the cards stay face down, from the round and the stake."""
    view, board = table.match, table.board
    # Only what the player already knew may count, or the wait would give the result away.
    # Several rounds come at once when a game is only watched.
    if view.seconds_per_move or len(board.news) > 1:
        return 0
    purse = table.money.purse_before + view.stake if table.money else 0
    daring = (view.stake * 2 >= purse) + (view.stake >= purse) if view.stake and purse else 0
    return min(board.seen - 1 + daring, _MOST_SUSPENSE)


def _last_sounds(table: Table) -> str:
    view, tone = table.match, table.outcome.tone if table.outcome else ""
    if view.ending not in (Ending.POISON, Ending.CARDS):
        return ""
    sounds = {"won": ["win"], "lost": ["loss"]}.get(tone, [])
    if table.is_upset:
        sounds.insert(0, "upset")
    return " ".join([*sounds, "coins"] if view.payout else sounds)
