"""Names and counts the weekly boards. They are standings whose name begins with their first day."""

from datetime import date, timedelta

from django.db.models import Count, Exists, F, OuterRef, Q, Sum

from games.models import venues
from games.models.codes import Mode, Result
from games.models.matches import Match, Seat
from games.models.site_settings import monday_of, site, today

WINNINGS, WINS = "m", "w"
COUNTED_MODES = (Mode.COMPUTER, Mode.PEOPLE)


def dated(first_day: date, kind: str) -> str:
    return f"{first_day:%Y%m%d}-{kind}"


def this_weeks(kind: str) -> str:
    return dated(monday_of(today()), kind)


def earned(player_ids: list[int] | None = None) -> dict[tuple[int, str], int]:
    """Works out this week's values, by player and board, from the games themselves."""
    monday = monday_of(today())
    seats = Seat.objects.filter(
        venues.counted(),
        result__in=[Result.WON, Result.LOST],
        player__user__is_guest=False,
        match__finished_at__gte=site().start_of(monday),
        match__finished_at__lt=site().start_of(monday + timedelta(days=7)),
        match__mode__in=COUNTED_MODES,
    )
    seats = seats if player_ids is None else seats.filter(player__in=player_ids)
    # A pair or a duel is one result, which its last game decides unless it is drawn.
    later = Match.objects.filter(
        series=OuterRef("match__series"), number__gt=OuterRef("match__number")
    )
    decides = (
        Q(match__series=None)
        | Q(stake__gt=0)
        | Q(~Exists(later), match__series__winner__isnull=False)
    )
    lines = {}
    for player, wins, net in seats.values_list("player").annotate(
        wins=Count("pk", filter=Q(decides, result=Result.WON)),
        net=Sum(F("payout") - F("stake"), filter=Q(stake__gt=0)),
    ):
        if wins:
            lines[player, dated(monday, WINS)] = wins
        if net is not None:
            lines[player, dated(monday, WINNINGS)] = int(net)
    return lines
