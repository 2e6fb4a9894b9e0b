from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy as pgettext
from django_filters.filters import CharFilter, ChoiceFilter
from django_filters.filterset import FilterSet

from accounts.search import fits
from games.models import Game, Opponent, Player, Result, Seat
from games.models.characters import CHARACTERS, opponents
from games.queries import history, results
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
        method="against", label=_("Opponent"), choices=lambda: opponents().items(), empty_label=_ANY
    )
    name = CharFilter(label=_("Player's name"), method="named", max_length=150)

    def ended(self, seats: QuerySet[Seat], field: str, result: str) -> QuerySet[Seat]:
        return results.with_result(seats, result)

    def against(self, seats: QuerySet[Seat], field: str, opponent: str) -> QuerySet[Seat]:
        return seats.filter(against__in=_meant_by(opponent))

    def named(self, seats: QuerySet[Seat], field: str, name: str) -> QuerySet[Seat]:
        return history.showing_name(seats, name, viewer_id(self.request) or 0)

    def admits(self, begun: history.Begun) -> bool:
        """Applies the same filters, once `qs` has read them, to a line that has no game yet."""
        asked, rival = self.form.cleaned_data, begun.rival
        has = {"game": begun.game, "result": Result.OPEN}
        is_against = rival.bot in _meant_by(asked.get("opponent") or rival.bot)
        is_named = any(fits(asked.get("name", ""), name) for name in (rival.name, rival.level))
        return is_named and is_against and all(asked.get(f) in (None, "", has[f]) for f in has)


def _meant_by(opponent: str) -> list[str]:
    """Lists the opponents that a choice finds. The dealer's is labelled plain "Computer"."""
    return list(CHARACTERS) if opponent == Opponent.DEALER else [opponent]


@player_required
def history_page(request: HttpRequest, player: Player) -> HttpResponse:
    games = history.seats_of(player.pk, first=history.GOES_ON)
    seats = results.one_for_each_result(games, sessions_too=True)
    chosen = HistoryFilter(request.GET, seats, request=request)
    page = Paginator(chosen.qs, history.PAGE_SIZE).get_page(request.GET.get("page"))
    begun = history.just_begun(player.pk) if page.number == 1 else []
    context = {
        "form": chosen.form,
        "filtered": chosen.form.has_changed(),
        "page": page,
        "lines": history.with_sessions(history.lines(page, player.pk)),
        "just_begun": list(filter(chosen.admits, begun)),
    }
    return render(request, "records/history.html", context)
