"""History by result: a pair, a duel, a session or a trial is one line, which opens to its games."""

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, Subquery, Sum, Value, When

from games.models import Match, Mode, Result, Seat, Series, Status, venues
from games.queries.history import GOES_ON, IN_A_SESSION, IN_A_TRIAL, Line, lines

MAKE_ONE_RESULT = [Series.Kind.PAIR, Series.Kind.DUEL]
DRAWN = "drawn"


def one_for_each_result(seats: QuerySet[Seat], *, sessions_too: bool = False) -> QuerySet[Seat]:
    later = Match.objects.filter(
        series=OuterRef("match__series"),
        series__kind__in=Series.Kind.values if sessions_too else MAKE_ONE_RESULT,
        number__gt=OuterRef("match__number"),
    )
    return seats.filter(~Exists(later))


def with_result(seats: QuerySet[Seat], result: str) -> QuerySet[Seat]:
    """Keeps the lines that have this result. The first case that fits a line is its one result.

    A session goes by its money. A pair or a duel ends as its last game does, unless it is drawn.
    """
    bets = Seat.objects.filter(match__series=OuterRef("match__series"), index=0)
    settled = bets.filter(result__in=[Result.WON, Result.LOST]).values("match__series")
    total = settled.annotate(total=Sum(F("payout") - F("stake"))).values("total")
    has_no_winner = Q(match__series__status=Status.FINISHED, match__series__winner=None)
    cases = [
        (GOES_ON, Result.OPEN),
        (IN_A_SESSION & Q(total__gt=0), Result.WON),
        (IN_A_SESSION & Q(total__lt=0), Result.LOST),
        (IN_A_SESSION & Q(total=0), DRAWN),
        (IN_A_TRIAL & has_no_winner, Result.LOST),
        (Q(match__series__kind__in=MAKE_ONE_RESULT) & has_no_winner, DRAWN),
    ]
    whole = Case(*(When(case, then=Value(str(then))) for case, then in cases), default=F("result"))
    return seats.alias(total=Subquery(total)).alias(whole=whole).filter(whole=result)


def decided(player_id: int) -> QuerySet[Seat]:
    """Returns a seat for each result on the public record, without practice or shared screens."""
    seats = Seat.objects.filter(player=player_id, result__in=[Result.WON, Result.LOST])
    return one_for_each_result(seats.filter(venues.counted()).exclude(match__mode=Mode.PRACTICE))


def latest(player_id: int, most: int, *, viewer_id: int) -> list[Line]:
    seats = decided(player_id)
    return lines(seats.order_by("-match__finished_at")[:most], viewer_id)
