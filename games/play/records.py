"""Storing a match: the steps that dealing, moving and ending have in common."""

from datetime import timedelta

from django.utils import timezone

from games.models import Match, Move, Opponent, Player, Result, Seat, statements
from games.models.live import LONGEST_WAY_TO_A_TABLE
from games.models.record import Record, Step
from games.play.transaction import must_be_writing, notify
from games.rules.errors import Conflict, Forbidden, TooMany

MOST_OPEN_GAMES = 100


def lock(code: str, seen: Record | None = None) -> Record:
    """Locks and loads a match. `seen`, read before the transaction, is reused if still current."""
    version = statements.lock_version.first(code)
    # An arrival may change a seat and leave the version.
    stands = seen and seen.match.version == version and not any(map(seen.is_on_the_way, (0, 1)))
    return seen if seen and stands else Record.find(code)


def lock_as_player(code: str, player_id: int, seen: Record | None = None) -> tuple[Record, int]:
    record = lock(code, seen)
    seat = record.seat_of(player_id)
    if seat is None:
        raise Forbidden("not_your_match")
    return record, seat


def may_start_another(player: Player) -> bool:
    return player.seats.filter(result=Result.OPEN).count() < MOST_OPEN_GAMES


def check_can_start(player: Player) -> None:
    if not player.active:
        raise Conflict("account_closed")
    if not may_start_another(player):
        raise TooMany("too_many_games", most=MOST_OPEN_GAMES)


def create(records: list[Record]) -> None:
    must_be_writing()
    for record in records:
        record.match.to_move = record.to_move()
    Match.objects.bulk_create(record.match for record in records)
    for record in records:
        for index, seat in enumerate(record.seats):
            seat.match, seat.index = record.match, index
            seat.against = record.seats[1 - index].bot or Opponent.PERSON
        announce(record.match.code, record.match.version, record.player_ids)
    Seat.objects.bulk_create(seat for record in records for seat in record.seats)


def append(record: Record, steps: list[Step]) -> None:
    must_be_writing()
    for step in steps:
        statements.insert(
            Move, match_id=record.match.pk, created_at=timezone.now(), **step._asdict()
        )
    record.steps.extend(steps)


def wind_clock(record: Record, *, extra_seconds: int = 0) -> None:
    match, starts = record.match, timezone.now()
    if record.awaits_an_arrival():
        starts = max(starts, match.created_at + LONGEST_WAY_TO_A_TABLE)
    if match.seconds_per_move:
        match.deadline = starts + timedelta(seconds=match.seconds_per_move + extra_seconds)


def save(record: Record, *changed: str) -> None:
    """Raises the version and tells everyone who is watching."""
    must_be_writing()
    match = record.match
    match.version += 1
    match.to_move = record.to_move()
    statements.update(match, "version", "to_move", "deadline", *changed)
    announce(match.code, match.version, record.player_ids)


def announce(code: str, version: int, player_ids: list[int]) -> None:
    notify(f"match:{code}={version}", *(f"player:{pk}@{code}={version}" for pk in player_ids))
