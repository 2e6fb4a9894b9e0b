"""History by result: a pair or a duel is one line, which opens to its games."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from games.models import Match, Mode, Result, Seat, Series, Status, venues
from games.queries.history import Line, lines, seats_of

MAKE_ONE_RESULT = [Series.Kind.PAIR, Series.Kind.DUEL]
DRAWN = "drawn"


class Entry(NamedTuple):
    # The last game's, where there are several.
    line: Line
    games: list[Line]

    @property
    def score(self) -> str:
        won, lost = (
            sum(game.result == r for game in self.games) for r in (Result.WON, Result.LOST)
        )
        return f"{won}–{lost}"


def one_for_each_result(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    later = Match.objects.filter(
        series=OuterRef("match__series"),
        series__kind__in=MAKE_ONE_RESULT,
        number__gt=OuterRef("match__number"),
    )
    return seats.filter(~Exists(later))


def with_result(seats: QuerySet[Seat], result: str) -> QuerySet[Seat]:
    """But for a draw, a pair or a duel ends as its last game does."""
    drawn = Series.objects.filter(
        pk=OuterRef("match__series"), kind__in=MAKE_ONE_RESULT, status=Status.FINISHED, winner=None
    )
    return (
        seats.filter(Exists(drawn))
        if result == DRAWN
        else seats.filter(~Exists(drawn), result=result)
    )


def decided(player_id: int) -> QuerySet[Seat]:
    """A seat for each result that is the player's own: no practice, and no shared screen."""
    seats = Seat.objects.filter(player=player_id, result__in=[Result.WON, Result.LOST])
    return one_for_each_result(seats.exclude(match__mode=Mode.PRACTICE))


def latest(player_id: int, most: int, *, viewer_id: int, public: bool = False) -> list[Entry]:
    seats = decided(player_id).filter(venues.counted()) if public else decided(player_id)
    return entries(seats.order_by("-match__finished_at")[:most], player_id, viewer_id)


def entries(seats: Iterable[Seat], player_id: int, viewer_id: int) -> list[Entry]:
    shown = list(seats)
    several = Series.objects.filter(
        matches__in=[seat.match_id for seat in shown], kind__in=MAKE_ONE_RESULT
    )
    their = list(
        seats_of(player_id).filter(match__series__in=several).select_related("match").order_by("pk")
    )
    games_of = defaultdict(list)
    series_of = {seat.match.code: seat.match.series_id for seat in their}
    for line in lines(their, viewer_id):
        games_of[series_of[line.id]].append(line)
    return [
        Entry(line, games_of.get(series_of.get(line.id), [])) for line in lines(shown, viewer_id)
    ]
