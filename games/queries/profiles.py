"""A player's public record."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime
from itertools import product

from django.db.models import Count, QuerySet

from accounts.models import User
from games.database.prepared import prepared
from games.models import Block, Contest, Game, Opponent, Player, Rating, RatingChange, Series
from games.models.ratings import ratings_of, standing_changes
from games.queries.results import MAKE_ONE_RESULT, decided
from games.rules.duel import result_for
from games.rules.errors import Missing

CHART_POINTS = 100


@dataclass(frozen=True)
class Tally:
    """Counts results against one opponent. `kind` is a contest, or "session" for bets."""

    kind: str
    against: str
    won: int
    drawn: int
    lost: int


def named(name: str) -> Player:
    users = User.objects.named(name).filter(is_active=True)
    player = Player.objects.select_related("user").filter(user__in=users).first()
    if player is None:
        raise Missing("no_such_player")
    return player


def by_id(player_id: int) -> Player:
    return Player.objects.select_related("user").get(pk=player_id)


def ratings(player_id: int) -> dict[str, Rating]:
    return ratings_of(player_id)


def earned_ratings(player_id: int) -> list[Rating]:
    return [rating for rating in ratings_of(player_id).values() if rating.games]


def rating_history(player_id: int, contest: str, current: float) -> list[tuple[datetime, float]]:
    """Charts a rating by working back from today's, so that a voided result leaves no step."""
    changes = standing_changes(player_id).filter(contest=contest).order_by("-pk")
    points = []
    for change in changes[:CHART_POINTS]:
        points.append((change.created_at, current))
        current -= change.delta
    return [(points[-1][0], current), *reversed(points)] if points else []


def record(player_id: int, rival_id: int | None = None) -> list[Tally]:
    """Tallies results by game and opponent, without practice. A pair or a duel counts once."""
    seats = decided(player_id)
    if rival_id:
        seats = seats.filter(against=Opponent.PERSON, match__seats__player=rival_id)
    rows = seats.values_list(
        "match__game", "against", "index", "result", "match__series__kind", "match__series__winner"
    )
    counts: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for game, against, index, result, kind, winner, n in rows.annotate(Count("pk")):
        table = counts["session" if kind == Series.Kind.SESSION else Game(game).contest, against]
        table[result_for(index, winner) if kind in MAKE_ONE_RESULT else result] += n
    return [
        Tally(kind, against, table["won"], table["drawn"], table["lost"])
        for kind, against in product([*Contest.values, "session"], Opponent.values)
        if (table := counts[kind, against])
    ]


def has_blocked(player_id: int, other_id: int) -> bool:
    return Block.objects.filter(player=player_id, blocked=other_id).exists()


@prepared
def changes_in(match_code: str) -> QuerySet[RatingChange]:
    return RatingChange.objects.filter(match__code=match_code, voided_after=None)
