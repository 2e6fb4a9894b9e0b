"""A player's public record."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from itertools import starmap
from typing import Any

from django.db.models import Count, QuerySet

from accounts.models import User
from games.database.prepared import prepared
from games.models import (
    Block,
    Contest,
    Game,
    Mode,
    Opponent,
    Player,
    Rating,
    RatingChange,
    Result,
    Seat,
    Series,
    Status,
    venues,
)
from games.models.codes import CONTEST_OF
from games.models.ratings import RESULTS_FOR_A_BOARD, standing_changes
from games.queries.results import MAKE_ONE_RESULT, one_for_each_result
from games.rules.duel import result_for
from games.rules.errors import Missing

CHART_POINTS = 100


@dataclass(frozen=True)
class RatingView:
    contest: str
    rating: float
    deviation: float
    games: int
    provisional: bool

    @property
    def results_needed(self) -> int:
        """To be on its board."""
        return max(RESULTS_FOR_A_BOARD - self.games, 0)


@dataclass(frozen=True)
class RatingStep:
    rating: float
    provisional: bool
    gained: int


@dataclass(frozen=True)
class Tally:
    """`kind` is a contest, or "session" for King and Slave played for money."""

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


def ratings(player_id: int) -> dict[str, RatingView]:
    stored = {rating.contest: rating for rating in starmap(Rating, _ratings_of(player_id))}
    found = {}
    for contest in Contest.values:
        rating = stored.get(contest) or Rating()
        now = rating.strength()
        found[contest] = RatingView(
            contest, now.rating, now.deviation, rating.games, now.provisional
        )
    return found


def rating_history(player_id: int, contest: str, current: float) -> list[tuple[datetime, float]]:
    """Worked back from today's rating, so that a voided result leaves no step."""
    changes = standing_changes(player_id).filter(contest=contest).order_by("-pk")
    points = []
    for when, before, after in changes.values_list("created_at", "rating_before", "rating_after")[
        :CHART_POINTS
    ]:
        points.append((when, current))
        current -= after - before
    return [(points[-1][0], current), *reversed(points)] if points else []


def changes_in(match_code: str) -> dict[int, RatingStep]:
    return {
        change.player_id: RatingStep(
            change.rating_after,
            change.after.provisional,
            round(change.rating_after) - round(change.rating_before),
        )
        for change in starmap(RatingChange, _changes_in(match_code))
    }


def record(player_id: int, rival_id: int | None = None) -> list[Tally]:
    """By opponent, without practice. A pair or a duel counts as one result."""
    seats = Seat.objects.filter(venues.counted(), player=player_id)
    if rival_id:
        seats = seats.filter(against=Opponent.PERSON, match__seats__player=rival_id)
    counts = _game_results(seats) + _series_results(seats)
    order = [*Contest.values, "session"]
    tables = sorted(
        {key[:2] for key in counts}, key=lambda t: (order.index(t[0]), Opponent.values.index(t[1]))
    )
    return [
        Tally(kind, against, *(counts[kind, against, r] for r in ("won", "drawn", "lost")))
        for kind, against in tables
    ]


def has_blocked(player_id: int, other_id: int) -> bool:
    return Block.objects.filter(player=player_id, blocked=other_id).exists()


@prepared
def _ratings_of(player_id: int) -> QuerySet[Rating, Any]:
    return Rating.objects.filter(player=player_id).values_list()


@prepared
def _changes_in(match_code: str) -> QuerySet[RatingChange, Any]:
    return RatingChange.objects.filter(match__code=match_code, voided_after=None).values_list()


def _game_results(seats: QuerySet[Seat]) -> Counter[tuple[str, str, str]]:
    decided = seats.filter(result__in=[Result.WON, Result.LOST]).exclude(match__mode=Mode.PRACTICE)
    decided = decided.exclude(match__series__kind=Series.Kind.PAIR)
    counts: Counter[tuple[str, str, str]] = Counter()
    for game, against, result, n in decided.values_list(
        "match__game", "against", "result"
    ).annotate(n=Count("pk")):
        if game == Game.PIZZA or against == Opponent.DEALER:
            counts["pizza" if game == Game.PIZZA else "session", against, result] = n
    return counts


def _series_results(seats: QuerySet[Seat]) -> Counter[tuple[str, str, str]]:
    finished = one_for_each_result(seats).filter(
        match__series__kind__in=MAKE_ONE_RESULT, match__series__status=Status.FINISHED
    )
    counts: Counter[tuple[str, str, str]] = Counter()
    for game, against, index, winner, n in finished.values_list(
        "match__game", "against", "index", "match__series__winner"
    ).annotate(n=Count("pk")):
        counts[CONTEST_OF[game], against, result_for(index, winner)] += n
    return counts
