"""History by result: a pair or a duel is one line, which opens to its games."""

from django.db.models import Exists, OuterRef, QuerySet

from games.models import Match, Mode, Result, Seat, Series, Status, venues
from games.queries.history import Line, lines

MAKE_ONE_RESULT = [Series.Kind.PAIR, Series.Kind.DUEL]
DRAWN = "drawn"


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


def latest(player_id: int, most: int, *, viewer_id: int, public: bool = False) -> list[Line]:
    seats = decided(player_id).filter(venues.counted()) if public else decided(player_id)
    return lines(seats.order_by("-match__finished_at")[:most], viewer_id)
