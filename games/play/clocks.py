"""Deadlines. The server's clock decides, and time in which the site could not take a move is
charged to nobody: the heartbeat stops, and the gap is given back.
"""

from datetime import datetime, timedelta
from secrets import token_hex

from django.db import models
from django.db.models import Case, Exists, Expression, F, OuterRef, QuerySet, Value, When
from django.db.models.functions import Greatest, Least
from django.utils import timezone

from games.database.prepared import prepared
from games.models import Ending, Heartbeat, Match, Notice, Presence, Seat, statements
from games.models.live import LONGEST_WAY_TO_A_TABLE, SILENCE, storage_trouble
from games.models.record import Record
from games.play import endings, records
from games.play.transaction import writing

BEAT = timedelta(seconds=1)
# A longer silence than this means that no server was running.
OUTAGE = timedelta(seconds=3)
# After an outage every turn has at least this long, so that a page can send its move again.
TO_RECONNECT = timedelta(seconds=5)
_MORE_THAN_A_MOVE = 128 * 1024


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


def arrive(*, player_id: int, code: str) -> Record:
    """Notes that the player sees the table. The clock starts once no mover is still on the way."""
    with writing():
        record, index = records.lock_as_player(code, player_id)
        seat, was_waiting = record.seats[index], record.awaits_an_arrival()
        seat.on_the_way = False
        statements.update(seat, "on_the_way")
        if was_waiting and not record.awaits_an_arrival() and (latest := record.match.deadline):
            records.wind_clock(record)
            record.match.deadline = min(latest, record.match.deadline or latest)
            records.save(record)
        return record


def tick(*, starting: bool = False) -> None:
    """Keeps the heartbeat, and ends the games whose time has run out.

    Every worker calls this a few times a second, and once, `starting`, before it serves.
    """
    if storage_trouble().exists():
        _prove_storage()
    soonest = _soonest_deadline.first()
    if _beat_is_due(starting=starting, running=bool(soonest)):
        _beat(starting=starting)
    if not soonest or soonest > timezone.now():
        return
    for code in list(_running().filter(deadline__lte=timezone.now()).values_list("code")[:50]):
        with writing():
            enforce(records.lock(*code))


def _prove_storage() -> None:
    """Raises while the disk is too full for a move. A heartbeat is too small to show that."""
    with writing():
        Notice.objects.create(topics=token_hex(_MORE_THAN_A_MOVE // 2)).delete()
    storage_trouble().unlink(missing_ok=True)


def _nobody_came(record: Record) -> bool:
    """Says whether both players missed a round's first game, since the second may have left too."""
    match, second = record.match, record.seats[1].player_id
    has_computer = any(seat.bot for seat in record.seats)
    if not record.venue.plays_in_rounds or record.steps or match.number > 1 or has_computer:
        return False
    return not Presence.objects.filter(player=second, heard_at__gt=match.created_at).exists()


def _running() -> QuerySet[Match]:
    return Match.objects.filter(deadline__isnull=False)


@prepared
def _soonest_deadline() -> QuerySet[Match, datetime | None]:
    return _running().order_by("deadline").values_list("deadline", flat=True)[:1]


@prepared
def _last_beat() -> QuerySet[Heartbeat, datetime]:
    return Heartbeat.objects.values_list("at", flat=True)


def _fell_in_outage(deadline: datetime, now: datetime) -> bool:
    """Says whether the deadline passed in an outage whose time is not yet given back.

    A machine waking from sleep may take a move before its clock thread has run.
    """
    last_beat = _last_beat.first()
    return last_beat is not None and last_beat < deadline and now - last_beat > OUTAGE


def _beat_is_due(*, starting: bool, running: bool) -> bool:
    """Says whether to store a heartbeat: while clocks run, or if it is missing or in the future."""
    if (last_beat := _last_beat.first()) is None:
        return True
    silence = timezone.now() - last_beat
    return silence <= -BEAT or (running and (starting or silence >= BEAT))


def _beat(*, starting: bool) -> None:
    with writing():
        heartbeat, first = Heartbeat.objects.select_for_update().get_or_create(
            pk=1, defaults={"at": timezone.now()}
        )
        now = timezone.now()
        silence, full_turn = now - heartbeat.at, _full_turn_from(now)
        shortest_outage = BEAT if starting else OUTAGE
        if first and starting:
            # Nothing says when the last server stopped.
            give_back(_running(), full_turn)
        elif silence > shortest_outage:
            # The heartbeat rests while no clock runs, so a silence may be older than the turn.
            interrupted = _running().filter(deadline__lt=full_turn - shortest_outage)
            until = Least(Greatest(F("deadline") + silence, Value(now + TO_RECONNECT)), full_turn)
            give_back(interrupted.filter(deadline__gt=heartbeat.at), until)
        elif silence < -OUTAGE:
            # The server's clock stepped back, which must not leave a turn longer than it can be.
            _set_deadlines(_running().filter(deadline__gt=full_turn), full_turn)
        if silence > shortest_outage:
            # Whoever was at their table when the outage began must not be shown as having left.
            Presence.objects.filter(heard_at__gt=heartbeat.at - SILENCE).update(heard_at=now)
        # Not `now`: a slow giving back would look like the next outage.
        heartbeat.at = timezone.now()
        heartbeat.save()


def _full_turn_from(now: datetime) -> Expression:
    someone_on_the_way = Exists(Seat.objects.filter(match=OuterRef("pk"), on_the_way=True))
    way = Case(When(someone_on_the_way, then=LONGEST_WAY_TO_A_TABLE.seconds), default=0)
    # On SQLite, Django multiplies a duration by no other kind of integer.
    seconds = models.ExpressionWrapper(F("seconds_per_move") + way, models.IntegerField())
    turn = models.ExpressionWrapper(seconds * timedelta(seconds=1), models.DurationField())
    return models.ExpressionWrapper(Value(now) + turn, models.DateTimeField())


def give_back(matches: QuerySet[Match], until: Expression) -> None:
    _set_deadlines(matches.filter(deadline__lt=until - BEAT), until)


def _set_deadlines(matches: QuerySet[Match], deadline: Expression) -> None:
    """Sets deadlines as `records.save` would, but in one update, since moves wait for it."""
    # An update alone would lock them in any order, and could deadlock with the end of a round.
    if not list(matches.select_for_update(no_key=True).order_by("pk").values_list("pk")):
        return
    seats = Seat.objects.filter(match__in=matches, player__isnull=False)
    for code, version, player_id in seats.values_list("match__code", "match__version", "player"):
        records.announce(code, version + 1, [player_id])
    matches.update(deadline=deadline, version=F("version") + 1)
