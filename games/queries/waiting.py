"""What needs a player most. The header's badge shows it, and pages lead to it."""

from datetime import datetime
from enum import IntEnum
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.database.prepared import prepared
from games.models import Challenge, Match, Result, Seat, venues
from games.models.challenges import open_at
from games.models.live import LIVE_CLOCK


class Urgency(IntEnum):
    CHALLENGE = 1
    AGREED = 2
    SLOW_MOVE = 3
    # The other player is on the waiting page.
    READY = 4
    RIVALS_LIVE_MOVE = 5
    LIVE_MOVE = 6


class Need(NamedTuple):
    urgency: Urgency
    # The route that it leads to, and the id in it.
    route: tuple[str, ...]
    # A room has dealt this game unasked, so it does not wait for a page to be read.
    summons: bool = False


def needs(player_id: int) -> list[Need]:
    """Lists what needs the player, the most urgent first, and then by the least time left."""
    found, now = _games(player_id), timezone.now()
    is_free = all(need.urgency < Urgency.RIVALS_LIVE_MOVE for need in found)
    for challenge in _challenges_for(player_id, now):
        route = ("challenge", challenge.code)
        if is_free and challenge.has_rival_waiting(player_id):
            found.append(Need(Urgency.READY, route))
        elif challenge.agreed:
            found.append(Need(Urgency.AGREED, route))
        elif challenge.target_id == player_id:
            found.append(Need(Urgency.CHALLENGE, ("lobby",)))
    return sorted(found, key=lambda need: -need.urgency)


def live_game(player_id: int | None) -> str | None:
    most = max(_games(player_id or 0), key=lambda need: need.urgency, default=None)
    return most.route[1] if most and most.urgency >= Urgency.RIVALS_LIVE_MOVE else None


def _games(player_id: int) -> list[Need]:
    found = []
    for code, venue, seconds, index, to_move in _with_clocks(player_id):
        is_mine, route = to_move in (index, Match.BOTH), ("match", code)
        if seconds <= LIVE_CLOCK:
            urgency = Urgency.LIVE_MOVE if is_mine else Urgency.RIVALS_LIVE_MOVE
            found.append(Need(urgency, route, venues.of(venue).plays_in_rounds))
        elif is_mine:
            found.append(Need(Urgency.SLOW_MOVE, route))
    return found


@prepared
def _with_clocks(player_id: int) -> QuerySet[Seat, tuple[str, str, int, int, int | None]]:
    # Filtering on the deadline instead would make SQLite read every running clock.
    seats = Seat.objects.filter(player=player_id, result=Result.OPEN, match__seconds_per_move__gt=0)
    return seats.order_by("match__deadline").values_list(
        "match__code", "match__venue", "match__seconds_per_move", "index", "match__to_move"
    )


@prepared
def _challenges_for(player_id: int, now: datetime) -> QuerySet[Challenge]:
    waits = Q(agreed=True) | Q(in_lobby=True, needs_both=True)
    return open_at(now).filter(Q(target=player_id) | Q(waits, challenger=player_id))
