from typing import Any

from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.admin import corrections, history
from games.admin.base import OfPlayer, RecordAdmin, admin_url, link, money
from games.models import LedgerEntry, Player, Seat
from games.play import players
from games.templatetags.table_talk import signed_won


@admin.register(Player)
class PlayerAdmin(RecordAdmin):
    actions = ["export_csv", "deactivate", "reactivate"]
    list_display = ["__str__", "money", "is_active", "created_at", "records", "adjust"]
    list_filter = ["user__is_active"]
    list_select_related = ["user"]
    money = money("balance", _("balance"))
    csv_columns = {
        "name": str,
        "balance": "balance",
        "active": "active",
        "joined_utc": "created_at",
    }
    corrections = {
        "adjust": corrections.adjust,
        "rename": corrections.rename,
        "link": corrections.login_link,
    }

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        sees_logins = self.admin_site.get_model_admin(User).has_view_permission(request)
        who = "account" if sees_logins else "name"
        return [who, "money", "records", "adjust", "moderate", "is_active", "created_at"]

    @admin.display(description=_("name"))
    def name(self, player: Player) -> str:
        return str(player)

    def view_on_site(self, player: Player) -> Any:
        return player.get_absolute_url() or None

    def matching(self, term: str, players: QuerySet[Player]) -> Q:
        return Q(pk__in=players) | Q(pk__in=Seat.objects.filter(match__code=term).values("player"))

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
        unchanged = chosen.filter(user__is_active=active).count()
        line = history.line("reactivated" if active else "deactivated")
        for player in changing:
            players.set_active(player_id=player.pk, active=active)
            self.log_change(request, player, line)
        done = _("Players reactivated: %(n)s.") if active else _("Players deactivated: %(n)s.")
        deleted = _("Left alone, because the account was deleted for good: %(n)s.")
        for count, text, level in [
            (len(changing), done, messages.SUCCESS),
            (unchanged, _("Left as they already were: %(n)s."), messages.WARNING),
            (chosen.filter(user=None).count(), deleted, messages.WARNING),
        ]:
            if count:
                self.message_user(request, text % {"n": count}, level)

    @admin.display(description=_("Records"))
    def records(self, player: Player) -> str:
        lists = {
            "match": _("matches"),
            "series": _("sessions, trials, pairs and duels"),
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
    change = money("amount", _("amount"), signed_won)
    after = money("balance_after", _("balance after"))
    csv_columns = {
        "time_utc": "created_at",
        **{name: name for name in ("player", "kind", "amount", "balance_after")},
        "match": "match_code",
        "reason": "reason",
    }

    def matching(self, term: str, players: QuerySet[Player]) -> Q:
        seats = Seat.objects.filter(Q(match__code=term) | Q(match__series__code=term))
        return Q(player__in=players) | Q(seat__in=seats)

    @admin.display(description=_("match"))
    def game(self, entry: LedgerEntry) -> str:
        return link(admin_url(entry.seat.match, "change"), entry.match_code) if entry.seat else "–"
