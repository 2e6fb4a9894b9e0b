from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from games.admin import moderation
from games.admin.base import OfPlayer, RecordAdmin, admin_url, link, purse_of, what_became_of
from games.admin.forms import AdjustmentForm
from games.database.batches import one_by_one
from games.models import LedgerEntry, Player, Seat
from games.play import players, wallet
from games.templatetags.table_talk import signed_won, won


@admin.register(Player)
class PlayerAdmin(RecordAdmin):
    actions = ["export_csv", "deactivate", "reactivate"]
    list_display = ["__str__", "money", "is_active", "created_at", "records", "adjust"]
    list_filter = ["user__is_active"]
    list_select_related = ["user"]
    fields = ["account", "money", "records", "adjust", "moderate", "is_active", "created_at"]
    csv_header = ["name", "balance", "active", "joined_utc"]

    def view_on_site(self, player: Player) -> str:
        return player.get_absolute_url()

    def matching(self, term: str, players: QuerySet[Player]) -> Q:
        return Q(pk__in=players) | Q(pk__in=Seat.objects.filter(match__code=term).values("player"))

    def csv_rows(self, records: QuerySet[Player]) -> Iterator[Sequence[object]]:
        for player in one_by_one(records.select_related("user")):
            yield [str(player), player.balance, int(player.active), player.created_at]

    def get_urls(self) -> list[URLPattern]:
        views: dict[str, Callable[..., HttpResponse]] = {
            "adjust": self.adjust_view,
            "rename": partial(moderation.rename, self),
            "link": partial(moderation.login_link, self),
        }
        own = [
            path(f"<int:pk>/{name}/", self.admin_site.admin_view(view), name=f"games_player_{name}")
            for name, view in views.items()
        ]
        return [*own, *super().get_urls()]

    def adjust_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        player = get_object_or_404(Player, pk=pk)
        newest = player.ledger.values_list("pk", flat=True).last()
        form = AdjustmentForm(request.POST or None, initial={"last_entry_id": newest})
        words = (
            _("Adjust the balance"),
            f"{player} · {won(player.balance)}",
            _("This adds a line to the player's statement."),
        )
        purse = purse_of(pk)
        text = _(
            "An open session has a purse of %(purse)s. It shrinks if the balance falls below that."
        )

        def adjust(**values: Any) -> list[str]:
            wallet.adjust(player_id=pk, **values)
            return what_became_of(purse)

        warnings = [text % {"purse": won(purse[1])}] if purse else []
        return self.correct(request, player, form, words, adjust, warnings)

    @admin.action(description=_("Deactivate: no login, and off the boards"))
    def deactivate(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        self._set_active(request, queryset, active=False)

    @admin.action(description=_("Reactivate"))
    def reactivate(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        self._set_active(request, queryset, active=True)

    def _set_active(self, request: HttpRequest, chosen: QuerySet[Player], *, active: bool) -> None:
        if chosen.filter(user__is_staff=True).exists():
            text = _("Nothing changed: staff are managed under Logins and permissions.")
            self.message_user(request, text, messages.ERROR)
            return
        changing = list(chosen.filter(user__is_active=not active))
        deleted, unchanged = (
            chosen.filter(user=None).count(),
            chosen.filter(user__is_active=active).count(),
        )
        for player in changing:
            players.set_active(player_id=player.pk, active=active)
            self.log_change(request, player, "Reactivated." if active else "Deactivated.")
        done = _("Players reactivated: %(n)s.") if active else _("Players deactivated: %(n)s.")
        for count, text, level in [
            (len(changing), done, messages.SUCCESS),
            (unchanged, _("Left as they already were: %(n)s."), messages.WARNING),
            (
                deleted,
                _("Left alone, because the account was deleted for good: %(n)s."),
                messages.WARNING,
            ),
        ]:
            if count:
                self.message_user(request, text % {"n": count}, level)

    @admin.display(description=_("Records"))
    def records(self, player: Player) -> str:
        lists = {
            "match": _("matches"),
            "series": _("sessions, pairs and duels"),
            "ledgerentry": _("ledger entries"),
        }
        links = (
            [link(reverse(f"admin:games_{model}_changelist", query={"of_player": player.pk}), name)]
            for model, name in lists.items()
        )
        return format_html_join(" · ", "{}", links)

    @admin.display(description=_("account"))
    def account(self, player: Player) -> str:
        if player.user_id is None or player.is_guest:
            return str(player)
        return link(reverse("admin:accounts_user_change", args=[player.user_id]), player)

    @admin.display(description=_("balance"), ordering="balance")
    def money(self, player: Player) -> str:
        return won(player.balance)

    @admin.display(description=_("active"), boolean=True)
    def is_active(self, player: Player) -> bool:
        return player.active

    @admin.display(description=_("Moderation"))
    def moderate(self, player: Player) -> str:
        if player.user is None or player.user.has_powers:
            return "–"
        actions = {"rename": _("Rename"), "link": _("Make a login link")}
        links = ([link(admin_url(player, view), name)] for view, name in actions.items())
        return format_html_join(" · ", "{}", links)

    @admin.display(description=_("Correction"))
    def adjust(self, player: Player) -> str:
        return link(admin_url(player, "adjust"), _("Adjust the balance"))


@admin.register(LedgerEntry)
class LedgerAdmin(RecordAdmin):
    list_display = ["created_at", "player", "kind", "change", "after", "game", "reason"]
    list_filter = [OfPlayer, "kind"]
    list_select_related = ["player__user", "seat__match"]
    fields = ["created_at", "player", "kind", "change", "after", "game", "reason", "by"]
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

    @admin.display(description=_("balance after"), ordering="balance_after")
    def after(self, entry: LedgerEntry) -> str:
        return won(entry.balance_after)

    @admin.display(description=_("match"))
    def game(self, entry: LedgerEntry) -> str:
        return link(admin_url(entry.seat.match, "change"), entry.match_code) if entry.seat else "–"
