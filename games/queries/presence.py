"""Who is here, and what there is to watch."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from games.database.prepared import prepared
from games.models import Match, Presence, Seat, venues
from games.models.live import HERE, LIVE_CLOCK, SILENCE, storage_trouble
from games.models.players import with_names
from games.queries.matches import MatchView
from games.queries.seats import public_name

_MOST_TO_WATCH = 5


class Watchable(NamedTuple):
    code: str
    contest: str
    names: tuple[str, str]


def how_many(viewer_id: int) -> int:
    return len({viewer_id, *_here_since(timezone.now() - HERE)})


def silent_rival(view: MatchView) -> str:
    """Returns the rival's name if their pages have stopped asking for updates, or else ""."""
    since = timezone.now() - SILENCE
    if not (view.on_pages and view.active and view.seat is not None):
        return ""
    rival = view.seats[1 - view.seat]
    # A game that was just dealt shows that the rival is here, even before presence is stored.
    just_met = view.number == 1 and view.created_at > since
    is_there = just_met or _heard_since(rival.player_id, since) or storage_trouble().exists()
    return "" if is_there else rival.name


def to_watch(viewer_id: int) -> list[Watchable]:
    seats = _live_seats(timezone.now())
    return [
        Watchable(one.match.code, one.match.contest, (public_name(one), public_name(other)))
        for one, other in zip(seats[::2], seats[1::2], strict=False)
        if viewer_id not in (one.player_id, other.player_id)
    ]


@prepared
def _here_since(since: datetime) -> QuerySet[Presence, int]:
    return Presence.objects.filter(here_at__gt=since).values_list("player", flat=True)


@prepared
def _heard_since(player_id: int | None, since: datetime) -> QuerySet[Presence]:
    return Presence.objects.filter(player=player_id, heard_at__gt=since)


@prepared
def _live_seats(now: datetime) -> QuerySet[Seat]:
    running = Match.objects.filter(venues.public("venue"), deadline__isnull=False, deadline__gt=now)
    newest = running.filter(seconds_per_move__lte=LIVE_CLOCK).order_by("-deadline").values("pk")
    seats = Seat.objects.filter(match__in=newest[:_MOST_TO_WATCH]).order_by("match", "index")
    return with_names(seats, "player__user").select_related("match")
