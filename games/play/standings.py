"""Keeps each player's line on the boards in step with the result that changed it."""

from django.db.models import QuerySet

from games.database.prepared import prepared, run
from games.models import Board, Player, Rating, Seat
from games.models.history import counted_wins, finished_seats
from games.models.ratings import RESULTS_FOR_A_BOARD
from games.play.transaction import must_be_writing

_REMOVE = "DELETE FROM games_standing WHERE player_id = %s AND board = %s"
_PUT = (
    "INSERT INTO games_standing (player_id, board, value) VALUES (%s, %s, %s)"
    " ON CONFLICT (player_id, board) DO UPDATE SET value = excluded.value"
)
_ADD = f"{_PUT} + games_standing.value"


def post(player: Player, board: str, value: int | None) -> None:
    must_be_writing()
    if value is None or player.user_id is None or player.is_guest:
        run(_REMOVE, player.pk, str(board))
    else:
        run(_PUT, player.pk, str(board), value)


def add(player_id: int, board: str, amount: int) -> None:
    run(_ADD, player_id, board, amount)


def post_balance(player: Player) -> None:
    """Updates the balance board. It lists only those who finished a game, not all who sign up."""
    if not player.is_guest:
        post(player, Board.BALANCE, player.balance if _a_finished_game(player.pk) else None)


@prepared
def _a_finished_game(player_id: int) -> QuerySet[Seat, int]:
    return finished_seats().filter(player=player_id).values_list("pk", flat=True)[:1]


def post_wins(player: Player, level: str) -> None:
    post(player, level, counted_wins().filter(player=player, against=level).count() or None)


def post_rating(player: Player, rating: Rating) -> None:
    listed = rating.games >= RESULTS_FOR_A_BOARD
    post(player, rating.contest, round(rating.rating) if listed else None)
