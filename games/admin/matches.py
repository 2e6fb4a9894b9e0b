from typing import Any

from django.contrib import admin
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.search import fits
from games.admin import corrections, moves
from games.admin.base import OfPlayer, ReadOnly, RecordAdmin, admin_url, link, money
from games.database.batches import one_by_one
from games.messages import MESSAGES
from games.models import Ending, Game, Match, Player, Seat, Series, Status, Voiding, venues
from games.models.voided_money import when_voided
from games.rules.errors import GameError
from games.templatetags.table_talk import won
from games.web import attachments


@admin.display(description=_("winner"))
def _won_by(_admin: object, ended: Match | Voiding) -> str:
    match = ended.match if isinstance(ended, Voiding) else ended
    return str(_seat(match, ended.winner) or "–")


class SeatInline(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    model = Seat
    verbose_name_plural = _("players")
    readonly_fields = ["who", "staked", "paid"]
    ordering = ["index"]
    staked, paid = money("stake", _("stake")), money("payout", _("payout"))

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        cards = ["side"] if obj and obj.cards else []
        bet = ["staked", "paid"] if obj and obj.seats.all()[0].stake else []
        return ["who", *cards, *bet, "result"]

    @admin.display(description=_("player"))
    def who(self, seat: Seat) -> str:
        return link(admin_url(seat.player, "change"), seat) if seat.player else str(seat)


class VoidingInline(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    model = Voiding
    verbose_name_plural = _("Voided by staff")
    fields = readonly_fields = ("created_at", "by", "reason", "ending", "won_by")
    won_by = _won_by


class MatchInline(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    view_on_site = False
    model = Match
    readonly_fields = ("game_number", "side", "stake", "payout", "won_by", "ending")
    ordering = ["number"]
    won_by = _won_by

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        bet = ["side", "stake", "payout"] if obj and obj.has_purse else []
        return ["game_number", *bet, "won_by", "ending"]

    @admin.display(description=_("side"))
    def side(self, match: Match) -> str:
        return match.seats.get(index=0).get_side_display()

    @admin.display(description=_("stake"))
    def stake(self, match: Match) -> str:
        return won(match.seats.get(index=0).stake)

    @admin.display(description=_("payout"))
    def payout(self, match: Match) -> str:
        return won(match.seats.get(index=0).payout)

    @admin.display(description=_("game number"))
    def game_number(self, match: Match) -> str:
        return link(admin_url(match, "change"), _("Game %(number)s") % {"number": match.number})


def _seated(term: str, players: QuerySet[Player]) -> Q:
    """Matches these players' seats, and any whose nickname, typed name or computer fits `term`."""
    if not term:
        return Q(player__in=players)
    names = Seat.objects.exclude(name="", bot="").values_list("bot", "name").distinct()
    found = [(bot, name) for bot, name in names if fits(term, str(Seat(bot=bot, name=name)))]
    bots = [bot for bot, name in found if not name]
    typed = [name for _bot, name in found if name]
    return Q(player__in=players) | Q(name__in=typed) | Q(name="", bot__in=bots)


def _seat(match: Match | None, index: int | None) -> Seat | None:
    seats = match.seats.all() if match else []
    return next((seat for seat in seats if seat.index == index), None)


def _last_game(series: Series) -> Match | None:
    return max(series.matches.all(), key=lambda match: match.number, default=None)


def _winner(series: Series) -> Seat | None:
    last = _last_game(series)
    if last and series.is_lost_trial:
        return next(seat for seat in last.seats.all() if seat.bot)
    return _seat(last, series.winner)


def _named_seats(lookup: str) -> "Prefetch[Any]":
    return Prefetch(lookup, Seat.objects.select_related("player__user").order_by("index"))


@admin.register(Match)
class MatchAdmin(RecordAdmin):
    view_on_site = False
    list_display = ["code", "game", "players", "state", "result", "created_at", "replay"]
    list_filter = [OfPlayer, "game", "mode", "status", "ending", "rated"]
    actions = ["export_csv", "export_csv_moves"]
    change_form_template = "admin/match.html"
    corrections = {"void": corrections.void}
    result = _won_by
    csv_columns = {
        "id": "code",
        **{name: name for name in ("game", "mode", "status", "ending", "rated")},
        "seat_0": lambda match: match.seats.all()[0],
        "seat_1": lambda match: match.seats.all()[1],
        "winner": lambda match: _seat(match, match.winner),
        "pile": lambda match: match.pile or None,
        "side": lambda match: match.seats.all()[0].side,
        "stake": lambda match: match.seats.all()[0].stake,
        "payout": lambda match: match.seats.all()[0].payout,
        "net": lambda match: match.seats.all()[0].gain,
        "started_utc": "created_at",
        "ended_utc": "finished_at",
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return super().get_queryset(request).prefetch_related(_named_seats("seats"))

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        """Lists the fields one by one, to keep out the secret and the Reader's estimate."""
        terms = ["cards"] if obj.cards else ["pile", "bites"]
        terms += ["rated", "seconds_per_move"] if obj.seconds_per_move else []
        terms += ["series", "number"] if obj.series_id else []
        ended = [] if obj.active else ["ending", "result", "finished_at"]
        return ["game", "mode", *terms, "state", "created_at", *ended, "replay", "void"]

    def render_change_form(
        self, request: HttpRequest, context: Any, *args: Any, **named: Any
    ) -> Any:
        context["moves"] = list(moves.of(context["original"]))
        return super().render_change_form(request, context, *args, **named)

    @admin.action(description=_("Export their moves as CSV"))
    def export_csv_moves(self, request: HttpRequest, queryset: QuerySet[Match]) -> HttpResponseBase:
        header = ["match", "game", "turn", "seat", "player", "action", "left", "time_utc"]
        rows = (
            [match.code, match.game, m.turn, m.seat.index, m.seat, m.action, m.left, m.time]
            for match in one_by_one(queryset.prefetch_related("moves"))
            for m in moves.of(match)
        )
        return attachments.as_csv("moves", header, rows)

    @admin.display(description=_("status"), ordering="status")
    def state(self, match: Match) -> str:
        return str(_("Voided")) if match.ending == Ending.VOIDED else match.get_status_display()

    @admin.display(description=_("Bites"))
    def bites(self, match: Match) -> str:
        return ", ".join(map(str, match.menu or range(1, match.max_bite + 1)))

    def matching(self, term: str, players: QuerySet[Player]) -> Q:
        series = Series.objects.filter(code=term)
        seats = Seat.objects.filter(_seated(term, players))
        return Q(code=term) | Q(series__in=series) | Q(pk__in=seats.values("match"))

    def get_inlines(self, request: HttpRequest, obj: Any) -> list[Any]:
        return [SeatInline, VoidingInline] if obj and obj.ending == Ending.VOIDED else [SeatInline]

    @admin.display(description=_("players"))
    def players(self, match: Match) -> str:
        return " – ".join(map(str, match.seats.all()))

    @admin.display(description=_("On the site"))
    def replay(self, match: Match) -> str:
        try:
            venues.of(match.venue).admit(None)
        except GameError:
            return str(_("Not public"))
        if match.active:
            return link(match.get_absolute_url(), _("Watch"))
        return link(reverse("review", args=[match.code]), _("Review"))

    @admin.display(description=_("Correction"))
    def void(self, match: Match) -> str:
        if not corrections.is_void(match):
            return link(admin_url(match, "void"), _("Void this match"))
        moved = corrections.money_moved(when_voided(corrections.bets_voided_with(match)), done=True)
        return " ".join([str(MESSAGES["already_void"]), *moved])


class OfGame(admin.SimpleListFilter):
    """Filters series by their game. A series of pizza is one that has no cards."""

    title = _("game")
    parameter_name = "game"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return Game.choices

    def queryset(self, request: HttpRequest, queryset: QuerySet[Series]) -> QuerySet[Series]:
        wanted = {Game.PIZZA.value: Q(cards=0), Game.KING_AND_SLAVE.value: Q(cards__gt=0)}
        return queryset.filter(wanted.get(self.value() or "", Q()))


@admin.register(Series)
class SeriesAdmin(RecordAdmin):
    list_display = ["code", "kind", "players", "status", "result", "brought", "left", "created_at"]
    list_filter = [OfPlayer, OfGame, "kind", "status"]
    list_select_related = ["player__user"]
    inlines = [MatchInline]
    csv_columns = {
        "id": "code",
        **{name: name for name in ("kind", "player", "status", "cards")},
        "brought": "opening_purse",
        "purse": "purse",
        "started_utc": "created_at",
        "seat_0": lambda series: _seat(_last_game(series), 0),
        "seat_1": lambda series: _seat(_last_game(series), 1),
        "winner": _winner,
    }
    view_on_site = False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        if lookup == OfGame.parameter_name:
            return value in Game.values
        return super().lookup_allowed(lookup, value, request)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Series]:
        return super().get_queryset(request).prefetch_related(_named_seats("matches__seats"))

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        own = ["player"] if obj.kind == Series.Kind.SESSION else ["players", "result"]
        money = ["brought", "left"] if obj.has_purse else []
        return ["kind", *own, *money, "status", *["cards"] * bool(obj.cards), "created_at"]

    @admin.display(description=_("players"))
    def players(self, series: Series) -> str:
        last = _last_game(series)
        return " – ".join(map(str, last.seats.all())) if last else str(series.player)

    @admin.display(description=_("winner"))
    def result(self, series: Series) -> str:
        if winner := _winner(series):
            return str(winner)
        is_drawn = series.status == Status.FINISHED and not series.player_id
        return str(_("Drawn") if is_drawn else "–")

    @admin.display(description=_("money brought"), ordering="opening_purse")
    def brought(self, series: Series) -> str:
        return won(series.opening_purse) if series.has_purse else "–"

    @admin.display(description=_("purse"), ordering="purse")
    def left(self, series: Series) -> str:
        return won(series.purse) if series.has_purse else "–"

    def matching(self, term: str, players: QuerySet[Player]) -> Q:
        seats = Seat.objects.filter(_seated(term, players) | Q(match__code=term))
        return Q(code=term) | Q(player__in=players) | Q(pk__in=seats.values("match__series"))
