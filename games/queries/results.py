"""History by result: a pair, a duel, a session or a trial is one line, which opens to its games."""

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery, Sum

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
    """But for a draw, a pair or a duel ends as its last game does. A session goes by its money."""
    if result == Result.OPEN:
        return seats.filter(GOES_ON)
    drawn = Series.objects.filter(
        pk=OuterRef("match__series"), kind__in=MAKE_ONE_RESULT, status=Status.FINISHED, winner=None
    )
    others = Exists(drawn) if result == DRAWN else ~Exists(drawn) & Q(result=result)
    bets = Seat.objects.filter(match__series=OuterRef("match__series"), index=0)
    settled = bets.filter(result__in=[Result.WON, Result.LOST]).values("match__series")
    total = settled.annotate(total=Sum(F("payout") - F("stake"))).values("total")
    sessions = {
        Result.WON.value: ~GOES_ON & Q(total__gt=0),
        Result.LOST.value: ~GOES_ON & Q(total__lt=0),
        DRAWN: ~GOES_ON & Q(total=0),
    }.get(result, Q(Exists(bets.filter(result=result))))
    trials = {
        Result.WON.value: Q(match__series__winner__isnull=False),
        Result.LOST.value: Q(match__series__status=Status.FINISHED, match__series__winner=None),
    }.get(result, Q(result=result))
    return seats.alias(total=Subquery(total)).filter(
        (IN_A_SESSION & sessions) | (IN_A_TRIAL & trials) | (~IN_A_SESSION & ~IN_A_TRIAL & others)
    )


def decided(player_id: int) -> QuerySet[Seat]:
    """A seat for each result on the player's public record: no practice, and no shared screen."""
    seats = Seat.objects.filter(player=player_id, result__in=[Result.WON, Result.LOST])
    return one_for_each_result(seats.filter(venues.counted()).exclude(match__mode=Mode.PRACTICE))


def has_any(player_id: int) -> bool:
    return decided(player_id).exists()


def latest(player_id: int, most: int, *, viewer_id: int) -> list[Line]:
    seats = decided(player_id)
    return lines(seats.order_by("-match__finished_at")[:most], viewer_id)
