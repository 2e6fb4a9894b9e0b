"""Keeps each player's line on the boards in step with the result that changed it."""

from games.models import Player, Rating, Standing
from games.models.history import counted_wins
from games.models.ratings import RESULTS_FOR_A_BOARD


def post(player: Player, board: str, value: int | None) -> None:
    line = Standing.objects.filter(player=player, board=board)
    if value is None or player.user_id is None:
        line.delete()
    elif not line.update(value=value):
        Standing.objects.create(player=player, board=board, value=value)


def post_wins(player: Player, level: str) -> None:
    post(player, level, counted_wins().filter(player=player, against=level).count() or None)


def post_rating(player: Player, rating: Rating) -> None:
    listed = rating.games >= RESULTS_FOR_A_BOARD
    post(player, rating.contest, round(rating.rating) if listed else None)
