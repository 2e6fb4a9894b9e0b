from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy as pgettext
from django_filters.filters import CharFilter, ChoiceFilter
from django_filters.filterset import FilterSet

from games.models import Game, Opponent, Player, Result, Seat, Status
from games.queries import history, results
from games.rules.bots import LEVELS
from games.web.access import player_required, viewer_id

_ANY = pgettext("filter", "All")


class HistoryFilter(FilterSet):
    game = ChoiceFilter("match__game", label=_("Game"), choices=Game.choices, empty_label=_ANY)
    result = ChoiceFilter(
        label=_("Result"),
        method="ended",
        choices=[
            *(choice for choice in Result.choices if choice[0] != Result.ABORTED),
            (Result.ABORTED, _("Aborted or voided")),
            (results.DRAWN, _("Drawn")),
        ],
        empty_label=_ANY,
    )
    opponent = ChoiceFilter(
        method="against", label=_("Opponent"), choices=Opponent.choices, empty_label=_ANY
    )
    name = CharFilter(label=_("Player's name"), method="named", max_length=150)

    def ended(self, seats: QuerySet[Seat], field: str, result: str) -> QuerySet[Seat]:
        return results.with_result(seats, result)

    def against(self, seats: QuerySet[Seat], field: str, opponent: str) -> QuerySet[Seat]:
        # The dealer's label is plain "Computer", and pizza's three levels are computers too.
        levels = list(LEVELS) if opponent == Opponent.DEALER else []
        return seats.filter(against__in=[opponent, *levels])

    def named(self, seats: QuerySet[Seat], field: str, name: str) -> QuerySet[Seat]:
        return history.showing_name(seats, name, viewer_id(self.request) or 0)


@player_required
def history_page(request: HttpRequest, player: Player) -> HttpResponse:
    games = history.seats_of(player.pk, first=history.GOES_ON)
    seats = results.one_for_each_result(games, sessions_too=True)
    chosen = HistoryFilter(request.GET, seats, request=request)
    page = Paginator(chosen.qs, history.PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "form": chosen.form,
        "filtered": chosen.form.has_changed(),
        "page": page,
        "lines": history.with_sessions(history.lines(page, player.pk)),
        # They have no game yet, and so no line.
        "just_begun": player.series.filter(status=Status.ACTIVE, matches=None),
    }
    return render(request, "records/history.html", context)
