"""What waits for a player: the header's badge."""

from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.database.prepared import prepared
from games.models import Challenge, Match, Opponent, Result, Seat, venues
from games.models.challenges import STILL_THERE, open_at


class Waiting(NamedTuple):
    games: int
    # The first of those games is a room's, and its clock does not wait for a page to be read.
    summoned: bool
    agreed: int
    # Those agreed whose rival is waiting.
    ready: int
    challenges: int
    # The route of the most urgent, and its arguments.
    leads_to: tuple[str, ...]


def for_player(player_id: int) -> Waiting:
    now = timezone.now()
    games, challenges = _awaiting(player_id), _challenges_for(player_id, now)
    agreed, ready = [], []
    for code, is_agreed, target_id, challenger_seen, target_seen in challenges:
        rival_seen = challenger_seen if target_id == player_id else target_seen
        if is_agreed:
            agreed.append(code)
        if is_agreed and rival_seen and now - rival_seen < STILL_THERE:
            ready.append(code)
    places = [("match", code) for code, _venue in games] + [
        ("challenge", c) for c in ready + agreed
    ]
    summoned = bool(games) and venues.of(games[0][1]).plays_in_rounds
    to_answer, first = len(challenges) - len(agreed), next(iter(places), ("lobby",))
    return Waiting(len(games), summoned, len(agreed), len(ready), to_answer, first)


@prepared
def _awaiting(player_id: int) -> QuerySet[Seat, tuple[str, str]]:
    seats = Seat.objects.filter(
        Q(match__to_move=F("index")) | Q(match__to_move=Match.BOTH),
        # Not "has a deadline", for which SQLite would read every running clock.
        Q(against=Opponent.PERSON) | Q(match__seconds_per_move__gt=0),
        player=player_id,
        result=Result.OPEN,
    )
    return seats.order_by("match__deadline").values_list("match__code", "match__venue")


@prepared
def _challenges_for(player_id: int, now: datetime) -> QuerySet[Challenge, tuple[Any, ...]]:
    involved = Q(target=player_id) | Q(challenger=player_id, agreed=True)
    fields = ("code", "agreed", "target", "challenger_seen_at", "target_seen_at")
    return open_at(now).filter(involved).values_list(*fields)
