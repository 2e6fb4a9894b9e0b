"""How a table's news is played out: what is heard, and how long the cards lie face down."""

from typing import NamedTuple

from games.models import Ending
from games.queries.matches import MatchView
from games.table import reactions
from games.table.card_board import CardBoard
from games.table.pizza_board import PizzaBoard

_MOST_SUSPENSE = 4


class Staging(NamedTuple):
    # The classes by which timing.css plays it out.
    motion: str
    # Names in sounds.js. The first are spread over the news, and the others follow it.
    sounds: str
    last_sounds: str


def staging(view: MatchView, board: PizzaBoard | CardBoard, tone: str, purse: int) -> Staging:
    """Picks the animation and sounds. `tone` is the outcome's; `purse` is from before the stake."""
    if isinstance(board, PizzaBoard):
        motion = f"last-beat-{len(board.beats) - 1}"
        sounds = " ".join(beat.sound for beat in board.beats) if board.news else ""
    elif board.turning:
        motion, sounds = (
            f"turning suspense-{_suspense(view, board, purse)}",
            "card none none turn none",
        )
    else:
        motion, sounds = "dealt" if not board.seen and len(view.awaited) == 2 else "", ""
    return Staging(f"animated {motion}", sounds, _last_sounds(view, tone) if board.news else "")


def _suspense(view: MatchView, board: CardBoard, purse: int) -> int:
    """Rates how long the cards stay face down, from the round and the stake."""
    # Only what the player already knew may count, or the wait would give the result away.
    # Several rounds come at once when a game is only watched.
    if view.seconds_per_move or len(board.news) > 1:
        return 0
    daring = (view.stake * 2 >= purse) + (view.stake >= purse) if view.stake and purse else 0
    return min(board.seen - 1 + daring, _MOST_SUSPENSE)


def _last_sounds(view: MatchView, tone: str) -> str:
    if view.ending not in (Ending.POISON, Ending.CARDS):
        return ""
    sounds = {"won": ["win"], "lost": ["loss"]}.get(tone, [])
    if reactions.is_upset(view.state):
        sounds.insert(0, "upset")
    return " ".join([*sounds, "coins"] if view.payout else sounds)
