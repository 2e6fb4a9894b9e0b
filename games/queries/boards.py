"""The leaderboards. Equal values share a rank, and the older account is listed first."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from accounts.models import User
from games.models import Player, Rating, Standing

PAGE_SIZE = 25


@dataclass(frozen=True)
class Row:
    rank: int
    username: str
    value: int
    player_id: int
    provisional: bool
    is_crowned: bool


def standings(board: str) -> QuerySet[Standing]:
    return _listed().filter(board=board).order_by("-value", "player")


def with_players(boards: list[str]) -> list[str]:
    listed = _listed()
    return [board for board in boards if listed.filter(board=board).exists()]


def _listed() -> QuerySet[Standing]:
    deactivated = Player.objects.filter(user__in=User.objects.filter(is_active=False))
    # The ids are fetched first. Usually there are none, and the query then reads just one index.
    return Standing.objects.exclude(player__in=list(deactivated.values_list("pk", flat=True)))


def rows(board: str, page: Sequence[Standing], offset: int) -> list[Row]:
    """Ranks and names the rows of `page`, a slice of `standings(board)` starting at `offset`."""
    ids = [standing.player_id for standing in page]
    players = Player.objects.filter(pk__in=ids).values_list("pk", "user__username", "is_crowned")
    named = {pk: (name or "", is_crowned) for pk, name, is_crowned in players}
    ratings = Rating.objects.filter(contest=board, player__in=ids)
    unsure = {rating.player_id for rating in ratings if rating.provisional}
    ranked: list[Row] = []
    for position, standing in enumerate(page, offset + 1):
        if not ranked:
            rank = standings(board).filter(value__gt=standing.value).count() + 1
        elif standing.value != ranked[-1].value:
            rank = position
        pk = standing.player_id
        name, is_crowned = named[pk]
        ranked.append(Row(rank, name, standing.value, pk, pk in unsure, is_crowned))
    return ranked


def own_row(board: str, player_id: int) -> Row | None:
    own = Standing.objects.filter(board=board, player=player_id)
    return next(iter(rows(board, list(own), 0)), None)
