"""The page of a match, and everything a player can do at its table."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from games.messages import explain
from games.models import Player
from games.play import challenges, matches, pizza
from games.queries.matches import load, version_of
from games.rules.errors import Forbidden, GameError, Missing
from games.views import tables
from games.views.access import from_htmx, number_in, player_required, viewer_id


def match(request: HttpRequest, code: str) -> HttpResponse:
    known = number_in(request.GET, "version")
    if from_htmx(request) and known is not None and known == version_of(code):
        return HttpResponse(status=204)
    context = tables.context(load(code, viewer_id(request)), since=number_in(request.GET, "since"))
    return render(
        request, "table/_table.html" if from_htmx(request) else "table/match.html", context
    )


@player_required
def move(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    turn, action = number_in(request.POST, "turn") or 0, request.POST.get("action", "")
    return _act(
        request,
        code,
        lambda: matches.move(player_id=player.pk, code=code, turn=turn, action=action),
    )


@player_required
def resign(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    return _act(request, code, lambda: matches.resign(player_id=player.pk, code=code))


@player_required
def undo(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    version = number_in(request.POST, "version") or 0
    return _act(request, code, lambda: pizza.undo(player_id=player.pk, code=code, version=version))


@player_required
def rematch(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    if offer := request.POST.get("withdraw", "").replace("\0", ""):
        return _act(request, code, lambda: challenges.withdraw(player_id=player.pk, code=offer))
    return _act(request, code, lambda: challenges.rematch(player_id=player.pk, code=code))


@player_required
def retry(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    if request.method != "POST":
        step = (number_in(request.GET, "turn") or 1) - 1
        return redirect(reverse("review", args=[code], query={"step": step}))
    turn = number_in(request.POST, "turn") or 0
    return redirect(pizza.retry(player_id=player.pk, code=code, turn=turn).match)


def _act(request: HttpRequest, code: str, write: Callable[[], object]) -> HttpResponse:
    """Whether or not the write is refused, the player is shown the true state."""
    if request.method != "POST":
        return redirect("match", code)
    refusal, since = "", number_in(request.POST, "since")
    try:
        write()
    except (Forbidden, Missing):
        raise
    except GameError as error:
        refusal = explain(error)
    if from_htmx(request):
        context = tables.context(load(code, viewer_id(request)), since=since)
        return render(request, "table/_table.html", context | {"refusal": refusal})
    if refusal:
        messages.error(request, refusal)
    return redirect(reverse("match", args=[code], query={} if since is None else {"since": since}))
