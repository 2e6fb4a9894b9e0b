"""Works out what voiding a bet does to a balance, for both the writer and the pages."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Q, QuerySet, Sum

from games.models.ledger import LedgerEntry
from games.models.matches import Seat
from games.models.players import Player


class Reckoning(NamedTuple):
    # What undoing these games is worth to the player.
    own: int
    change: int
    # Winnings from voided games that the balance could not cover. The next voiding takes them.
    shortfall: int

    @property
    def owed(self) -> int:
        """Returns the shortfall that earlier voidings had left."""
        return self.own - self.change + self.shortfall


def if_voided(player: Player, seats: Sequence[Seat]) -> Reckoning:
    due = -_kept(Q(seat__in=seats) | Q(seat__in=_voidings(player).values("seat")), player)
    change = max(due, -player.balance)
    return Reckoning(sum(seat.stake - seat.payout for seat in seats), change, change - due)


def when_voided(seats: Sequence[Seat]) -> Reckoning | None:
    """Works out what voiding these games together did, or None if they were not voided."""
    voidings = LedgerEntry.objects.filter(seat__in=seats, kind=LedgerEntry.Kind.VOID)
    if not (entries := list(voidings.select_related("player").order_by("pk"))):
        return None
    player, change = entries[0].player, sum(entry.amount for entry in entries)
    until_then = _voidings(player).filter(pk__lte=entries[-1].pk)
    shortfall = _kept(Q(seat__in=until_then.values("seat")), player)
    return Reckoning(change - _kept(Q(seat__in=seats), player), change, shortfall)


def _voidings(player: Player) -> QuerySet[LedgerEntry]:
    return player.ledger.filter(kind=LedgerEntry.Kind.VOID)


def _kept(games: Q, player: Player) -> int:
    return int(player.ledger.filter(games).aggregate(kept=Sum("amount"))["kept"])
