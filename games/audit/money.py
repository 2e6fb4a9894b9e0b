from collections import Counter
from collections.abc import Iterator

from django.db.models import Exists, OuterRef

from games.models import Board, Ending, LedgerEntry, Player, Result, Seat, Series, Status
from games.models.history import finished_seats
from games.rules import betting
from games.terminal import progress

Kind = LedgerEntry.Kind
_FIXED_AMOUNTS = {Kind.GRANT.value: betting.GRANT, Kind.REFILL.value: betting.REFILL}


def faults() -> Iterator[str]:
    players = Player.objects.select_related("user").prefetch_related("ledger", "standings")
    players = players.annotate(has_played=Exists(finished_seats().filter(player=OuterRef("pk"))))
    in_order = players.order_by("pk").iterator(200)
    for player in progress.counted("Adding up ledgers", in_order, players.count):
        yield from (f"Player {player} (#{player.pk}): {fault}." for fault in _ledger_faults(player))
    seats = Seat.objects.filter(stake__gt=0).select_related("match").prefetch_related("ledger")
    for seat in progress.counted("Checking bets", seats.order_by("pk").iterator(500), seats.count):
        yield from (f"Match {seat.match.code}: {fault}." for fault in _bet_faults(seat))
    unstaked = LedgerEntry.objects.filter(seat__stake=0).values_list("seat__match__code", flat=True)
    yield from (f"Match {code}: money moved without a stake." for code in unstaked)
    progress.stage("Checking purses")
    yield from _purse_faults()


def _ledger_faults(player: Player) -> Iterator[str]:
    total = previous = kept_from_voided = 0
    moved_for: Counter[int | None] = Counter()
    for entry in sorted(player.ledger.all(), key=lambda entry: entry.pk):
        if entry.balance_after != previous + entry.amount:
            yield f"ledger entry {entry.pk} does not follow from the one before"
        if entry.amount != _FIXED_AMOUNTS.get(entry.kind, entry.amount):
            yield f"ledger entry {entry.pk} is a {entry.kind} of {entry.amount}"
        if entry.kind == Kind.REFILL and previous >= betting.UNIT:
            yield f"ledger entry {entry.pk} refills a balance of {previous}"
        moved_for[entry.seat_id] += entry.amount
        if entry.kind == Kind.VOID:
            kept_from_voided += moved_for[entry.seat_id]
            if kept_from_voided < 0 or (kept_from_voided and entry.balance_after):
                yield f"ledger entry {entry.pk} does not undo its voided game"
        total, previous = total + entry.amount, entry.balance_after
    if player.balance != total:
        yield f"the balance is {player.balance}, but the ledger adds up to {total}"
    listed = [line.value for line in player.standings.all() if line.board == Board.BALANCE]
    on_board = player.user_id and not player.is_guest and vars(player)["has_played"]
    if listed != ([total] if on_board else []):
        yield f"the balance board shows {listed}, but the ledger adds up to {total}"


def _bet_faults(seat: Seat) -> Iterator[str]:
    moved = {e.kind: e.amount for e in seat.ledger.all() if e.player_id == seat.player_id}
    due = betting.payout(seat.stake, seat.multiplier, won=seat.result == Result.WON)
    voided = seat.match.ending == Ending.VOIDED
    if moved.get(Kind.STAKE) != -seat.stake:
        yield f"the stake is {seat.stake}, but the ledger has {moved.get(Kind.STAKE)}"
    if seat.payout != due or (not voided and moved.get(Kind.PAYOUT, 0) != due):
        yield f"the payout should be {due}"
    if voided != (Kind.VOID in moved) or len(moved) != len(seat.ledger.all()):
        yield "the ledger has the wrong lines for it"


def _purse_faults() -> Iterator[str]:
    """Finds purses that are too large. Staff's corrections may shrink one, so less is no fault."""
    sessions = Series.objects.filter(player__isnull=False).select_related("player")
    for session in sessions.prefetch_related("matches__seats").iterator(chunk_size=500):
        seats = [seat for match in session.matches.all() for seat in match.seats.all()]
        voided = any(seat.result == Result.ABORTED for seat in seats)
        gains = sum(seat.payout - seat.stake for seat in seats)
        if not voided and session.purse > session.opening_purse + gains:
            yield f"Session {session.code}: its purse is more than its games account for."
        is_open = session.status == Status.ACTIVE
        if is_open and session.player and session.purse > session.player.balance:
            yield f"Session {session.code}: its purse is more than the player's balance."
