"""What voiding a bet does to a balance. The writer acts on it, and the pages tell it."""

from typing import NamedTuple

from django.db.models import Q, QuerySet, Sum

from games.models.ledger import LedgerEntry
from games.models.matches import Seat
from games.models.players import Player


class Reckoning(NamedTuple):
    # What undoing this one game is worth to the player.
    own: int
    change: int
    # Winnings from voided games that the balance could not cover. The next voiding takes them.
    shortfall: int

    @property
    def owed(self) -> int:
        """The shortfall of the voidings before it."""
        return self.own - self.change + self.shortfall


def if_voided(player: Player, seat: Seat) -> Reckoning:
    due = -_kept(Q(seat=seat) | Q(seat__in=_voidings(player).values("seat")), player)
    change = max(due, -player.balance)
    return Reckoning(seat.stake - seat.payout, change, change - due)


def when_voided(seat: Seat) -> Reckoning | None:
    entry = seat.ledger.filter(kind=LedgerEntry.Kind.VOID).select_related("player").first()
    if entry is None:
        return None
    until_then = _voidings(entry.player).filter(pk__lte=entry.pk)
    shortfall = _kept(Q(seat__in=until_then.values("seat")), entry.player)
    return Reckoning(entry.amount - _kept(Q(seat=seat), entry.player), entry.amount, shortfall)


def _voidings(player: Player) -> QuerySet[LedgerEntry]:
    return player.ledger.filter(kind=LedgerEntry.Kind.VOID)


def _kept(games: Q, player: Player) -> int:
    return int(player.ledger.filter(games).aggregate(kept=Sum("amount"))["kept"])
