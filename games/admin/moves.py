"""Lists a match's moves for staff, on its page and in a spreadsheet, without hidden cards."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from games.messages import narrate
from games.models import Match, Seat
from games.models.record import Record, Step
from games.templatetags.table_talk import card_name


class Told(NamedTuple):
    turn: int
    seat: Seat
    action: int | str
    # The pizzas left, or the cards left in that hand.
    left: int
    time: datetime
    words: str


def of(match: Match) -> Iterator[Told]:
    moves = sorted(match.moves.all(), key=lambda move: (move.turn, move.seat))
    seats = sorted(match.seats.all(), key=lambda seat: seat.index)
    record = Record(match, seats, [Step(move.turn, move.seat, move.action) for move in moves])
    game = record.first_pizza() if record.is_pizza else None
    for move in moves[: len(record.revealed())]:
        seat, action = seats[move.seat], move.action
        if game:
            words, game = narrate(game, int(action), str(seat)), game.play(int(action))
            yield Told(move.turn, seat, int(action), game.left, move.created_at, words)
        else:
            words = f"{seat}: {card_name(action)}"
            yield Told(move.turn, seat, action, match.cards - move.turn, move.created_at, words)
