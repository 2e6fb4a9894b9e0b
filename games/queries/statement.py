"""Reads a player's ledger, and turns its entries into the lines of their statement."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.models import LedgerEntry, Seat, Series
from games.models.voided_money import Reckoning, when_voided
from games.queries.seats import computer

_VOID = LedgerEntry.Kind.VOID


class StatementLine(NamedTuple):
    entry: LedgerEntry
    amount: int
    opponent: str = ""
    url: str = ""
    is_a_voided_trial: bool = False
    # How a voiding's amount adds up, since it may also collect what an earlier one left owing.
    void: Reckoning | None = None


def ledger(player_id: int) -> QuerySet[LedgerEntry]:
    entries = LedgerEntry.objects.filter(player=player_id)
    return entries.select_related("seat__match__series").order_by("-pk")


def changes(player_id: int) -> QuerySet[LedgerEntry]:
    """The ledger, with only the last entry of each voided trial.

    Its games are refunded one by one, and the player never had the balances in between.
    """
    later_refund = LedgerEntry.objects.filter(
        kind=_VOID,
        seat__match__series=OuterRef("seat__match__series"),
        seat__match__series__kind=Series.Kind.TRIAL,
        pk__gt=OuterRef("pk"),
    )
    return ledger(player_id).filter(~Q(kind=_VOID) | ~Exists(later_refund))


def balance_history(player_id: int, most: int = 200) -> list[tuple[datetime, int]]:
    return list(changes(player_id).values_list("created_at", "balance_after")[:most])[::-1]


def line_of(entry: LedgerEntry) -> StatementLine:
    if not (seat := entry.seat) or not (series := seat.match.series):
        return StatementLine(entry, entry.amount)
    opponent, is_of_a_trial = computer(seat.against).name, series.kind == Series.Kind.TRIAL
    if entry.kind != _VOID:
        return StatementLine(entry, entry.amount, opponent, seat.match.get_absolute_url())
    void = when_voided(list(Seat.objects.filter(match__series=series)) if is_of_a_trial else [seat])
    assert void is not None
    url = (series if is_of_a_trial else seat.match).get_absolute_url()
    return StatementLine(entry, void.change, opponent, url, is_of_a_trial, void)
