"""Deadlines. The server's clock decides, and time while no server ran is charged to nobody."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Ending, Heartbeat, Match, Presence
from games.models._prepared import prepared
from games.models.record import Record
from games.play import endings, records
from games.play.transaction import writing

BEAT = timedelta(seconds=1)
# A longer silence than this means that no server was running.
OUTAGE = timedelta(seconds=3)


def enforce(record: Record) -> bool:
    """Ends the locked match if its deadline has passed, and says whether it did."""
    deadline, now = record.match.deadline, timezone.now()
    if deadline is None or deadline > now or _fell_in_outage(deadline, now):
        return False
    # The computer's card goes down with the player's, so it is awaited but never late.
    late = [seat for seat in record.awaited() if not record.seats[seat].bot]
    if len(late) == 2 or _nobody_came(record):
        endings.conclude(record, None, Ending.BOTH_LATE)
    elif record.awaits_first_moves():
        record.match.missed_by = late[0]
        endings.conclude(record, None, Ending.NO_SHOW)
    else:
        endings.conclude(record, 1 - late[0], Ending.TIMEOUT)
    return True


def tick(*, starting: bool = False) -> None:
    """Every worker calls this a few times a second, and once, `starting`, before it serves."""
    if not (soonest := _soonest_deadline()):
        return
    last_beat = _last_beat()
    if starting or last_beat is None or timezone.now() - last_beat >= BEAT:
        _beat(BEAT if starting else OUTAGE)
    if soonest[0] > timezone.now():
        return
    for code in list(_running().filter(deadline__lte=timezone.now()).values_list("code")[:50]):
        with writing():
            enforce(records.lock(*code))


def _nobody_came(record: Record) -> bool:
    """A room deals to those just seen, so the one who was to move second may be gone too."""
    match, second = record.match, record.seats[1].player_id
    if not match.venue or record.steps or match.number > 1 or second is None:
        return False
    return not Presence.objects.filter(player=second, heard_at__gt=match.created_at).exists()


def _running() -> QuerySet[Match]:
    return Match.objects.filter(deadline__isnull=False)


@prepared
def _soonest_deadline() -> QuerySet[Match, Any]:
    return _running().order_by("deadline").values_list("deadline", flat=True)[:1]


@prepared
def _beats() -> QuerySet[Heartbeat, datetime]:
    return Heartbeat.objects.values_list("at", flat=True)


def _last_beat() -> datetime | None:
    return next(iter(_beats()), None)


def _fell_in_outage(deadline: datetime, now: datetime) -> bool:
    """A machine waking from sleep may take a move before its clock thread has given time back."""
    last_beat = _last_beat()
    return last_beat is not None and last_beat < deadline and now - last_beat > OUTAGE


def _beat(longest_silence: timedelta) -> None:
    with writing():
        heartbeat, _ = Heartbeat.objects.select_for_update().get_or_create(
            pk=1, defaults={"at": timezone.now()}
        )
        now = timezone.now()
        if now - heartbeat.at > longest_silence:
            _give_back(since=heartbeat.at, now=now)
        heartbeat.at = now
        heartbeat.save()


def _give_back(*, since: datetime, now: datetime) -> None:
    for match in (
        _running().filter(deadline__gt=since).select_for_update(no_key=True).order_by("pk")
    ):
        assert match.deadline is not None
        # The heartbeat rests while no clock runs, so a silence may be older than the turn.
        full_turn = now + timedelta(seconds=match.seconds_per_move)
        deadline = min(match.deadline + (now - since), full_turn)
        if deadline - match.deadline > BEAT:
            match.deadline = deadline
            records.save(Record.of(match))
