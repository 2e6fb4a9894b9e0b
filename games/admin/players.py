from collections.abc import Iterator, Sequence
from functools import partial

from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from games.admin.base import RecordAdmin, admin_url, link
from games.admin.forms import AdjustmentForm
from games.models import LedgerEntry, Player, Seat
from games.play import players, wallet
from games.queries._batches import one_by_one
from games.templatetags.table_talk import signed_won, won


@admin.register(Player)
class PlayerAdmin(RecordAdmin):
    actions = ["export_csv", "deactivate", "reactivate"]
    list_display = ["__str__", "money", "is_active", "created_at", "adjust"]
    list_filter = ["user__is_active"]
    list_select_related = ["user"]
    fields = ["user", "balance", "adjust", "is_active", "created_at"]
    csv_header = ["name", "balance", "active", "joined_utc"]

    def view_on_site(self, player: Player) -> str:
        return player.get_absolute_url()

    def matching(self, term: str, players: QuerySet[Player]) -> Q:
        return Q(pk__in=players) | Q(pk__in=Seat.objects.filter(match__code=term).values("player"))

    def csv_rows(self, records: QuerySet[Player]) -> Iterator[Sequence[object]]:
        for player in one_by_one(records.select_related("user")):
            yield [str(player), player.balance, int(player.active), player.created_at]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.adjust_view)
        return [path("<int:pk>/adjust/", view, name="games_player_adjust"), *super().get_urls()]

    def adjust_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        player = get_object_or_404(Player, pk=pk)
        newest = player.ledger.values_list("pk", flat=True).last()
        form = AdjustmentForm(request.POST or None, initial={"last_entry_id": newest})
        words = (
            _("Adjust the balance"),
            f"{player} · {won(player.balance)}",
            _("This adds a line to the player's statement."),
        )
        return self.correct(request, player, form, words, partial(wallet.adjust, player_id=pk))

    @admin.action(description=_("Deactivate: no login, and off the boards"))
    def deactivate(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        self._set_active(request, queryset, active=False)

    @admin.action(description=_("Reactivate"))
    def reactivate(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        self._set_active(request, queryset, active=True)

    def _set_active(self, request: HttpRequest, chosen: QuerySet[Player], *, active: bool) -> None:
        if chosen.filter(user__is_staff=True).exists():
            text = _("Nothing changed: staff accounts are managed under Accounts.")
            self.message_user(request, text, messages.ERROR)
            return
        for player in chosen.exclude(user=None):
            players.set_active(player_id=player.pk, active=active)
            self.log_change(request, player, "Reactivated." if active else "Deactivated.")
        self.message_user(request, _("The correction is recorded."))

    @admin.display(description=_("balance"), ordering="balance")
    def money(self, player: Player) -> str:
        return won(player.balance)

    @admin.display(description=_("active"), boolean=True)
    def is_active(self, player: Player) -> bool:
        return player.active

    @admin.display(description=_("Correction"))
    def adjust(self, player: Player) -> str:
        return link(admin_url(player, "adjust"), _("Adjust the balance"))


@admin.register(LedgerEntry)
class LedgerAdmin(RecordAdmin):
    list_display = ["created_at", "player", "kind", "change", "balance_after", "game", "reason"]
    list_filter = ["kind"]
    list_select_related = ["player__user", "seat__match"]
    fields = ["created_at", "player", "kind", "amount", "balance_after", "game", "reason", "by"]
    csv_header = ["time_utc", "player", "kind", "amount", "balance_after", "match", "reason"]

    def matching(self, term: str, players: QuerySet[Player]) -> Q:
        seats = Seat.objects.filter(Q(match__code=term) | Q(match__series__code=term))
        return Q(player__in=players) | Q(seat__in=seats)

    def csv_rows(self, records: QuerySet[LedgerEntry]) -> Iterator[Sequence[object]]:
        for entry in one_by_one(records.select_related(*self.list_select_related)):
            yield [
                entry.created_at, str(entry.player), entry.kind, entry.amount, entry.balance_after,
                entry.match_code, entry.reason,
            ]  # fmt: skip

    @admin.display(description=_("amount"), ordering="amount")
    def change(self, entry: LedgerEntry) -> str:
        return signed_won(entry.amount)

    @admin.display(description=_("match"))
    def game(self, entry: LedgerEntry) -> str | None:
        return link(admin_url(entry.seat.match, "change"), entry.match_code) if entry.seat else None
