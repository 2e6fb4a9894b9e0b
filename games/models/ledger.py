from typing import Any, NoReturn

from django.db import IntegrityError, models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.matches import Seat
from games.models.players import Player, whole_units


class AppendOnly(models.QuerySet["LedgerEntry"]):
    def delete(self) -> NoReturn:
        raise IntegrityError("The ledger is append-only.")


class LedgerEntry(models.Model):
    """One change of a balance. A trigger refuses updates; `audit` finds a missing line."""

    class Kind(models.TextChoices):
        GRANT = "grant", _("Welcome grant")
        STAKE = "stake", _("Stake")
        PAYOUT = "payout", _("Payout")
        REFILL = "refill", _("Refill")
        ADJUSTMENT = "adjustment", _("Adjustment by staff")
        VOID = "void", _("Voided game")

    player = models.ForeignKey(
        Player, models.PROTECT, related_name="ledger", verbose_name=_("player")
    )
    seat = models.ForeignKey(Seat, models.PROTECT, null=True, related_name="ledger", db_index=False)
    kind = models.CharField(_("kind"), max_length=10, choices=Kind)
    amount = models.BigIntegerField(_("amount"))
    balance_after = models.PositiveBigIntegerField(_("balance after"))
    reason = models.CharField(_("reason"), max_length=200, blank=True)
    by = models.ForeignKey(
        Player, models.PROTECT, null=True, related_name="+", db_index=False, verbose_name=_("staff")
    )
    created_at = models.DateTimeField(_("time"), default=timezone.now, db_index=True)

    objects = AppendOnly.as_manager()

    class Meta:
        verbose_name = _("ledger entry")
        verbose_name_plural = _("ledger entries")
        constraints = [
            models.UniqueConstraint(fields=["seat", "kind"], name="one_of_each_per_seat"),
            # A null seat would slip past the key above.
            models.CheckConstraint(
                condition=Q(kind__in=["stake", "payout", "void"], seat__isnull=False)
                | Q(kind__in=["grant", "refill", "adjustment"], seat__isnull=True),
                name="game_money_names_its_seat",
            ),
            models.UniqueConstraint(fields=["player"], condition=Q(kind="grant"), name="one_grant"),
            models.CheckConstraint(condition=Q(whole_units("amount")), name="amount_in_units"),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.amount:+}"

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        LedgerEntry.objects.filter(pk=self.pk).delete()

    @property
    def match_code(self) -> str | None:
        return self.seat.match.code if self.seat else None
