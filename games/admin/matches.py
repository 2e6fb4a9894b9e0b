from typing import Any

from django.contrib import admin
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.search import fits
from games.admin import corrections
from games.admin.base import OfPlayer, ReadOnly, RecordAdmin, admin_url, link, money
from games.messages import MESSAGES
from games.models import Ending, Match, Move, Player, Seat, Series, Voiding, venues
from games.models.history import revealed_moves
from games.models.voided_money import when_voided
from games.rules.errors import GameError
from games.templatetags.table_talk import won


class SeatInline(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    model = Seat
    fields = ["index", "player", "bot", "name", "side", "staked", "paid", "result"]
    readonly_fields = ["staked", "paid"]
    ordering = ["index"]
    staked, paid = money("stake", _("stake")), money("payout", _("payout"))


class MoveInline(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    model = Move
    fields = ["turn", "seat", "action", "created_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Move]:
        return revealed_moves().order_by("turn", "seat")


class VoidingInline(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    model = Voiding
    verbose_name_plural = _("Voided by staff")
    fields = ["created_at", "by", "reason", "ending", "winner"]


class MatchInline(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    model = Match
    fields = ["number", "status", "winner", "ending"]
    ordering = ["number"]
    show_change_link = True


def _named_at_the_table(term: str) -> Q:
    """Seats that are shown by a nickname, a typed name or a computer's."""
    names = Seat.objects.exclude(name="", bot="").values_list("bot", "name").distinct()
    found = [(bot, name) for bot, name in names if fits(term, str(Seat(bot=bot, name=name)))]
    bots = [bot for bot, name in found if not name]
    return Q(name__in=[name for _bot, name in found if name]) | Q(name="", bot__in=bots)


def _winner(match: Match) -> Seat | None:
    return None if match.winner is None else match.seats.all()[match.winner]


@admin.register(Match)
class MatchAdmin(RecordAdmin):
    list_display = ["code", "game", "players", "status", "result", "created_at", "replay"]
    list_filter = [OfPlayer, "game", "mode", "status", "ending", "rated"]
    # Named one by one, so that the secret and the Reader's estimate stay out.
    fields = [
        ("code", "replay", "void"),
        ("game", "mode", "rated", "seconds_per_move"),
        ("status", "ending", "result"),
        ("pile", "max_bite", "menu", "cards"),
        ("series", "number"),
        ("created_at", "finished_at"),
    ]
    corrections = {"void": corrections.void}
    csv_columns = {
        "id": "code",
        **{name: name for name in ("game", "mode", "status", "ending", "rated")},
        "seat_0": lambda match: match.seats.all()[0],
        "seat_1": lambda match: match.seats.all()[1],
        "winner": _winner,
        "pile": lambda match: match.pile or None,
        "side": lambda match: match.seats.all()[0].side,
        "stake": lambda match: match.seats.all()[0].stake,
        "payout": lambda match: match.seats.all()[0].payout,
        "net": lambda match: match.seats.all()[0].gain,
        "started_utc": "created_at",
        "ended_utc": "finished_at",
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        seats = Seat.objects.select_related("player__user").order_by("index")
        return super().get_queryset(request).prefetch_related(Prefetch("seats", seats))

    def matching(self, term: str, players: QuerySet[Player]) -> Q:
        seated = Q(player__in=players) | (_named_at_the_table(term) if term else Q())
        return (
            Q(code=term)
            | Q(series__in=Series.objects.filter(code=term))
            | Q(pk__in=Seat.objects.filter(seated).values("match"))
        )

    def get_inlines(self, request: HttpRequest, obj: Any) -> list[Any]:
        voided = obj and obj.ending == Ending.VOIDED
        return [SeatInline, MoveInline, *([VoidingInline] if voided else [])]

    @admin.display(description=_("players"))
    def players(self, match: Match) -> str:
        return " – ".join(map(str, match.seats.all()))

    @admin.display(description=_("winner"))
    def result(self, match: Match) -> str:
        return str(_winner(match) or "–")

    @admin.display(description=_("On the site"))
    def replay(self, match: Match) -> str:
        try:
            venues.of(match.venue).admit(None)
        except GameError:
            return str(_("Not public"))
        if match.active:
            return link(match.get_absolute_url(), _("Watch"))
        return link(reverse("review", args=[match.code]), _("Replay"))

    @admin.display(description=_("Correction"))
    def void(self, match: Match) -> str:
        if not corrections.is_void(match):
            return link(admin_url(match, "void"), _("Void this match"))
        moved = corrections.money_moved(when_voided(match.seats.all()[0]), done=True)
        return " ".join([str(MESSAGES["already_void"]), *moved])


@admin.register(Series)
class SeriesAdmin(RecordAdmin):
    list_display = ["code", "kind", "player", "status", "brought", "left", "created_at"]
    list_filter = [OfPlayer, "kind", "status", "cards"]
    list_select_related = ["player__user"]
    inlines = [MatchInline]
    csv_columns = {
        "id": "code",
        **{name: name for name in ("kind", "player", "status", "cards")},
        "brought": "opening_purse",
        "purse": "purse",
        "started_utc": "created_at",
    }

    @admin.display(description=_("money brought"), ordering="opening_purse")
    def brought(self, series: Series) -> str:
        return won(series.opening_purse) if series.player_id else "–"

    @admin.display(description=_("purse"), ordering="purse")
    def left(self, series: Series) -> str:
        return won(series.purse) if series.player_id else "–"

    def view_on_site(self, series: Series) -> str:
        first = series.matches.order_by("number").first()
        return first.get_absolute_url() if first else ""

    def matching(self, term: str, players: QuerySet[Player]) -> Q:
        seats = Seat.objects.filter(Q(player__in=players) | Q(match__code=term))
        return Q(code=term) | Q(player__in=players) | Q(pk__in=seats.values("match__series"))
