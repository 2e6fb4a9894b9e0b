"""Staff see rooms and their members, but never a code, with which they could walk in."""

from django.contrib import admin
from django.db.models import QuerySet, Sum
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from games.admin.base import ReadOnly, admin_url, link
from games.models import Series
from games.rooms.models import Member, Room, Round


class _Members(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    model = Member
    fields = readonly_fields = ("nickname", "player", "points")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Member]:
        members = Member.objects.filter(removed=False).select_related("player__user")
        return members.annotate(total=Sum("places__points", default=0)).order_by("-total")

    @admin.display(description=_("Points"))
    def points(self, member: Member) -> int:
        return int(vars(member)["total"])


class _Rounds(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    model = Round
    fields = readonly_fields = ("number", "contest", "pile", "menu", "created_at", "tables")
    ordering = ["number"]

    @admin.display(description=_("Tables"))
    def tables(self, played: Round) -> str:
        pairs = Series.objects.filter(pk__in=played.places.values("series")).order_by("pk")
        links = ([link(admin_url(pair, "change"), n)] for n, pair in enumerate(pairs, 1))
        return format_html_join(" ", "{}", links)


@admin.register(Room)
class _Rooms(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    fields = list_display = ("name", "key", "host", "locked", "created_at", "used_at")
    list_select_related = ["host__user"]
    search_fields = ["name", "key", "members__nickname"]
    ordering = ["-pk"]
    inlines = [_Members, _Rounds]
    view_on_site = False
