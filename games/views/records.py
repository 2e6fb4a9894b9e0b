"""History, the statement, the boards and profiles."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.messages import explain
from games.models import Board, Player
from games.play import blocks, wallet
from games.queries import _results, boards, history, profiles, series
from games.rules.errors import Conflict
from games.views import _boards
from games.views.access import _hides_ratings, player_required, viewer
from games.views.charts import chart
from games.views.forms import HistoryFilter

_RECENT_GAMES = 6


@player_required
def history_page(request: HttpRequest, player: Player) -> HttpResponse:
    seats = _results.one_for_each_result(history.seats_of(player.pk))
    chosen = HistoryFilter(request.GET, seats, request=request)
    page = Paginator(chosen.qs, history.PAGE_SIZE).get_page(request.GET.get("page"))
    entries = _results.entries(page, player.pk, player.pk)
    context = {
        "form": chosen.form,
        "filtered": chosen.form.has_changed(),
        "page": page,
        "entries": entries,
        "lines": [entry.line for entry in entries],
    }
    return render(request, "records/history.html", context)


@player_required
def balance(request: HttpRequest, player: Player) -> HttpResponse:
    entries = history.statement(player.pk)
    context = {
        "player": player,
        "staked_game": series._staked_game(player.pk),
        "page": Paginator(entries, history.PAGE_SIZE).get_page(request.GET.get("page")),
        "chart": chart(history.balance_history(player.pk)),
    }
    return render(request, "records/balance.html", context)


@player_required
def refill(request: HttpRequest, player: Player) -> HttpResponse:
    if request.method == "POST":
        try:
            wallet.refill(player_id=player.pk)
            messages.success(request, _("The refill is in your balance."))
        except Conflict as error:
            messages.error(request, explain(error))
    return redirect("king_and_slave")


def leaderboard(request: HttpRequest) -> HttpResponse:
    rankings, player = _boards.rankings(), viewer(request)
    board = request.GET.get("board", "")
    board = board if board in rankings else Board.BALANCE.value
    ranking, stored = rankings[board], rankings[board].stored()
    page = Paginator(boards.standings(stored), boards.PAGE_SIZE).get_page(request.GET.get("page"))
    first_of_group: dict[str, str] = {}
    for code, each in rankings.items():
        first_of_group.setdefault(str(each.group), code)
    context: dict[str, object] = {
        "board": board,
        "ranking": ranking,
        "groups": [(code, name, name == ranking.group) for name, code in first_of_group.items()],
        "boards": [(code, r.name) for code, r in rankings.items() if r.group == ranking.group],
        "page": page,
        "rows": boards.rows(stored, list(page), (page.number - 1) * boards.PAGE_SIZE),
        "own": boards.own_row(stored, player.pk) if player else None,
    }
    if player and ranking.figure == "rating":
        context["rating"] = profiles.ratings(player.pk)[board]
    return render(request, "records/leaderboard.html", context)


@player_required
def profile(request: HttpRequest, me: Player, name: str) -> HttpResponse:
    player = profiles.named(name)
    ratings = [
        (rating, chart(profiles.rating_history(player.pk, contest, rating.rating)))
        for contest, rating in profiles.ratings(player.pk).items()
        if not _hides_ratings(request)
    ]
    context = {
        "player": player,
        "own": me == player,
        "ratings": ratings,
        "record": profiles.record(player.pk),
        "recent": _results.latest(player.pk, _RECENT_GAMES, viewer_id=me.pk, public=True),
    }
    if me != player:
        context["head_to_head"] = profiles.record(me.pk, player.pk)
        context["blocked"] = profiles.has_blocked(me.pk, player.pk)
    return render(request, "records/profile.html", context)


@player_required
def block(request: HttpRequest, player: Player, name: str) -> HttpResponse:
    other = profiles.named(name)
    if request.method == "POST":
        blocked = request.POST.get("blocked") == "yes"
        blocks.set_block(player_id=player.pk, other_id=other.pk, blocked=blocked)
    return redirect(other)
