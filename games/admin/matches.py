from collections.abc import Iterator, Sequence
from typing import Any

from django.contrib import admin, messages
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext_lazy as _

from games.admin.base import (
    OfPlayer,
    ReadOnly,
    RecordAdmin,
    admin_url,
    link,
    purse_of,
    what_became_of,
)
from games.admin.forms import ReasonForm
from games.database.batches import one_by_one
from games.messages import MESSAGES
from games.models import Ending, Match, Move, Player, Seat, Series, Status, Voiding, venues
from games.models.history import revealed_moves
from games.models.voided_money import Reckoning, if_voided, when_voided
from games.play import voiding
from games.queries.history import nameless_like
from games.queries.results import MAKE_ONE_RESULT
from games.rules.errors import GameError
from games.templatetags.table_talk import signed_won, won


class SeatInline(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    model = Seat
    fields = ["index", "player", "bot", "name", "side", "staked", "paid", "result"]
    readonly_fields = ["staked", "paid"]
    ordering = ["index"]

    @admin.display(description=_("stake"))
    def staked(self, seat: Seat) -> str:
        return won(seat.stake)

    @admin.display(description=_("payout"))
    def paid(self, seat: Seat) -> str:
        return won(seat.payout)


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
    csv_header = [
        "id", "game", "mode", "status", "ending", "rated", "seat_0", "seat_1", "winner", "pile",
        "side", "stake", "payout", "net", "started_utc", "ended_utc",
    ]  # fmt: skip

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        seats = Seat.objects.select_related("player__user").order_by("index")
        return super().get_queryset(request).prefetch_related(Prefetch("seats", seats))

    def matching(self, term: str, players: QuerySet[Player]) -> Q:
        seated = Q(player__in=players) | (nameless_like(Seat.objects.all(), term) if term else Q())
        return (
            Q(code=term)
            | Q(series__in=Series.objects.filter(code=term))
            | Q(pk__in=Seat.objects.filter(seated).values("match"))
        )

    def csv_rows(self, records: QuerySet[Match]) -> Iterator[Sequence[object]]:
        for match in one_by_one(records):
            first, second = match.seats.all()
            net = 0 if match.status == Status.ABORTED else first.payout - first.stake
            yield [
                match.code, match.game, match.mode, match.status, match.ending, int(match.rated),
                str(first), str(second), self.won_by(match), match.pile or None, first.side,
                first.stake, first.payout, net, match.created_at, match.finished_at,
            ]  # fmt: skip

    def get_inlines(self, request: HttpRequest, obj: Any) -> list[Any]:
        voided = obj and obj.ending == Ending.VOIDED
        return [SeatInline, MoveInline, *([VoidingInline] if voided else [])]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.void_view)
        return [path("<int:pk>/void/", view, name="games_match_void"), *super().get_urls()]

    def void_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        match = get_object_or_404(Match, pk=pk)
        if _is_void(match) and request.method != "POST":
            self.message_user(request, MESSAGES["already_void"], messages.WARNING)
            return redirect(admin_url(match, "change"))
        seat = match.seats.get(index=0)
        stake, gambler = seat.stake, seat.player if seat.stake else None
        words = (
            _("Void this match"),
            f"{self.players(match)} · {won(stake) if stake else match.get_game_display()}",
            _(
                "Its rating change and win are taken back, and its money as far as the balance "
                "allows. A pair or a duel is voided as a whole."
            ),
        )
        form = ReasonForm(request.POST or None)
        purse = purse_of(gambler.pk) if gambler else None

        def void(**values: Any) -> list[str]:
            voiding.void(code=match.code, **values)
            return [*_told(when_voided(seat), done=True), *what_became_of(purse)]

        expected = if_voided(gambler, seat) if gambler and not _is_void(match) else None
        return self.correct(request, match, form, words, void, _told(expected, done=False))

    @admin.display(description=_("players"))
    def players(self, match: Match) -> str:
        return " – ".join(map(str, match.seats.all()))

    @admin.display(description=_("winner"))
    def result(self, match: Match) -> str:
        return self.won_by(match) or "–"

    def won_by(self, match: Match) -> str | None:
        return None if match.winner is None else str(match.seats.all()[match.winner])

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
        if not _is_void(match):
            return link(admin_url(match, "void"), _("Void this match"))
        money = _told(when_voided(match.seats.all()[0]), done=True)
        return " ".join([str(MESSAGES["already_void"]), *money])


def _is_void(match: Match) -> bool:
    """An aborted game of a pair or a duel can still be voided, for the games before it."""
    together = Match.objects.filter(series=match.series_id, series__kind__in=MAKE_ONE_RESULT)
    games = [match, *together] if match.series_id else [match]
    return all(game.status == Status.ABORTED for game in games)


def _told(money: Reckoning | None, *, done: bool) -> list[str]:
    if money is None:
        return []
    amounts = {"change": signed_won(money.change), "shortfall": won(money.shortfall)}
    change = (
        _("The balance changed by %(change)s.")
        if done
        else _("The balance will change by %(change)s.")
    )
    short = _(
        "The balance falls short by %(shortfall)s, which stays with the player until their next "
        "voided game."
    )
    return [text % amounts for text in ([change, short] if money.shortfall else [change])]


@admin.register(Series)
class SeriesAdmin(RecordAdmin):
    list_display = ["code", "kind", "player", "status", "brought", "left", "created_at"]
    list_filter = [OfPlayer, "kind", "status", "cards"]
    list_select_related = ["player__user"]
    inlines = [MatchInline]
    csv_header = ["id", "kind", "player", "status", "cards", "brought", "purse", "started_utc"]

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

    def csv_rows(self, records: QuerySet[Any]) -> Iterator[Sequence[object]]:
        for series in one_by_one(records.select_related("player__user")):
            yield [
                series.code, series.kind, str(series.player or ""), series.status, series.cards,
                series.opening_purse, series.purse, series.created_at,
            ]  # fmt: skip
