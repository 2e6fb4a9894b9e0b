from collections.abc import Callable
from operator import attrgetter
from typing import Any

from django.contrib import admin
from django.core.exceptions import BadRequest
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.search import fits, names_like
from games.admin import history
from games.database.batches import one_by_one
from games.models import Player
from games.templatetags.table_talk import won
from games.web import attachments


class CheckedInput:
    """Checks an action's ids and the address's filters, which Django would pass on unchecked."""

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Refuses other filters, since trying them letter by letter could reveal a secret."""
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not all(map(is_id, request.POST.getlist("_selected_action"))):
            raise BadRequest
        response: HttpResponse = super().changelist_view(request, extra_context)  # type: ignore[misc]
        return response


def is_id(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 18


class ReadOnly(CheckedInput):
    """Lets any member of staff look, and nobody edit."""

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_add_permission = has_delete_permission = has_change_permission


class OfPlayer(admin.SimpleListFilter):
    """Filters a list to one player's records. It shows only when a link has set it."""

    title = _("player")
    parameter_name = "of_player"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        self.records: RecordAdmin = model_admin
        return [(pk, str(self._players().first() or pk))] if (pk := self.value()) else []

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(self.records.matching("", self._players()) if self.value() else Q())

    def _players(self) -> QuerySet[Player]:
        return Player.objects.filter(pk=int(self.value() or 0))


class RecordAdmin(history.ToldHistory, ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    actions = ["export_csv"]
    date_hierarchy = "created_at"
    change_list_template = "admin/records.html"
    list_per_page = 50
    ordering = ["-pk"]
    show_full_result_count = False
    # Shows the search box; `matching` does the searching.
    search_fields = ["pk"]
    search_help_text = _(
        'Part of a name, or the id of a game or session. In quotes, the whole name: "ann".'
    )
    # By heading: the path to an attribute, or a function of the record.
    csv_columns: dict[str, str | Callable[[Any], object]]
    # Pages that correct a record, by name. Each takes this admin, the request and the record.
    corrections: dict[str, Callable[..., HttpResponse]] = {}

    def matching(self, term: str, players: QuerySet[Player]) -> Q:
        raise NotImplementedError

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Allows only the list's own filters. `secret__endswith` would find a hidden card."""
        if lookup == OfPlayer.parameter_name and OfPlayer in self.list_filter:
            return is_id(value)
        field, _sep, test = lookup.rpartition("__")
        if field == self.date_hierarchy:
            most = {"year": 9000, "month": 12, "day": 31}.get(test, 0)
            return value.isascii() and value.isdigit() and len(value) < 5 and 0 < int(value) <= most
        return field in self.list_filter and test in ("exact", "isnull") and len(value) < 18

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        if term := search_term.strip():
            deleted = Q(user=None) if fits(term, str(Player())) else Q()
            named = Q(user__in=User.objects.filter(names_like(term)))
            players = Player.objects.filter(named | deleted)
            queryset = queryset.filter(self.matching(term.lower(), players))
        return queryset, False

    @admin.action(description=_("Export as CSV"))
    def export_csv(self, request: HttpRequest, queryset: QuerySet[Any]) -> StreamingHttpResponse:
        columns = [attrgetter(c) if isinstance(c, str) else c for c in self.csv_columns.values()]
        rows = ([column(record) for column in columns] for record in one_by_one(queryset))
        return attachments.as_csv(str(self.opts.model_name), list(self.csv_columns), rows)

    def get_urls(self) -> list[URLPattern]:
        view, model = self.admin_site.admin_view(self.correction_view), self.opts.model_name
        own = [
            path(f"<int:pk>/{name}/", view, {"name": name}, f"games_{model}_{name}")
            for name in self.corrections
        ]
        return [*own, *super().get_urls()]

    def correction_view(self, request: HttpRequest, pk: int, name: str) -> HttpResponse:
        return self.corrections[name](self, request, get_object_or_404(self.model, pk=pk))


def admin_url(record: Model, view: str) -> str:
    return reverse(f"admin:games_{record._meta.model_name}_{view}", args=[record.pk])


def link(url: str, text: object) -> str:
    return format_html('<a href="{}">{}</a>', url, text)


def money(field: str, label: Any, show: Callable[[int], str] = won) -> Any:
    """Makes a list column that shows an amount in won."""
    column = admin.display(description=label, ordering=field)
    return column(lambda _admin, record: show(getattr(record, field)))
