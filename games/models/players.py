from itertools import product
from typing import Any, TypeVar

from django.conf import settings
from django.db import models
from django.db.models import F, Q, QuerySet
from django.db.models.lookups import Exact
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.names import shown_name
from games.models.codes import Board, Result, Status
from games.rules.betting import UNIT

M = TypeVar("M", bound=models.Model)
_IN_A_NAME = ("id", "username", "is_guest", "nickname", "is_active")
_NOT_IN_A_NAME = [field.name for field in User._meta.fields if field.name not in _IN_A_NAME]


def whole_units(field: str) -> Exact:  # type: ignore[type-arg]
    # Tests for a multiple of UNIT by integer division, as Django's modulo on SQLite uses floats.
    return Exact(F(field), F(field) / UNIT * UNIT)


class Player(models.Model):
    """Someone who plays. It outlives its account, without a name, so rivals keep their games."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, verbose_name=_("account")
    )
    balance = models.BigIntegerField(_("balance"), default=0)
    # They have beaten every rival. It is kept here so that a table needs no query to show it.
    is_crowned = models.BooleanField(default=False, db_default=False, editable=False)
    created_at = models.DateTimeField(_("joined"), default=timezone.now, db_index=True)

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        constraints = [
            models.CheckConstraint(condition=Q(balance__gte=0), name="balance_not_negative"),
            models.CheckConstraint(condition=Q(whole_units("balance")), name="balance_in_units"),
        ]

    def __str__(self) -> str:
        return str(self.user) if self.user else gettext("Deleted player")

    def get_absolute_url(self) -> str:
        return (
            reverse("profile", args=[self.user.username]) if self.user and self.has_profile else ""
        )

    @property
    def active(self) -> bool:
        return self.user is not None and self.user.is_active

    def name_for(self, acquaintance: bool) -> str:
        """Returns the name to show. Only someone who shares the game sees a guest's nickname."""
        if (user := self.user) is None:
            return str(self)
        nickname = user.nickname if acquaintance else ""
        return shown_name(user.username, user.is_guest, nickname, user.is_active)

    def staked_game(self) -> str | None:
        seats = self.seats.filter(result=Result.OPEN, stake__gt=0)
        return seats.values_list("match__code", flat=True).first()

    def open_purse(self) -> Any:
        """The one session, or trial for money, that is under way."""
        return self.series.filter(status=Status.ACTIVE, cards__gt=0).first()

    @property
    def is_guest(self) -> bool:
        return self.user is not None and self.user.is_guest

    @property
    def has_profile(self) -> bool:
        return self.active and not self.is_guest


class Block(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(Player, models.CASCADE, related_name="blocked_by")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "blocked"], name="one_block")]


class Standing(models.Model):
    """A player's value on one board, kept up to date so that a board is one index read."""

    board = models.CharField(max_length=10, choices=Board)
    player = models.ForeignKey(Player, models.CASCADE, related_name="standings", db_index=False)
    value = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "board"], name="one_standing")]
        indexes = [models.Index(fields=["board", "-value", "player"], name="board_order")]


def not_blocked(player_id: int, field: str) -> Q:
    """Matches rows whose player, in `field`, has no block with this one in either direction."""
    blocked = Block.objects.filter(player=player_id).values("blocked")
    blocking = Block.objects.filter(blocked=player_id).values("player")
    return ~Q(**{f"{field}__in": blocked}) & ~Q(**{f"{field}__in": blocking})


def with_names(rows: QuerySet[M], *users: str) -> QuerySet[M]:
    """Joins these accounts to the rows, loading only the columns that a name and a link need."""
    return rows.select_related(*users).defer(*map("__".join, product(users, _NOT_IN_A_NAME)))
