"""The page of a match, and everything a player can do at its table."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.views.decorators.http import require_safe

from games.messages import explain
from games.models import Challenge, Match, Player, Status
from games.models.live import LIVE_CLOCK
from games.models.record import Record
from games.pages import frame
from games.pages.lobby import note_presence
from games.play import challenges, clocks, matches, meeting, pizza
from games.queries import lobby, presence, waiting
from games.queries.matches import MatchView, load, project
from games.rules.errors import Forbidden, GameError, Missing
from games.table import live
from games.web.access import (
    attend,
    from_script,
    is_looking,
    number_in,
    page_says,
    player_required,
    viewer_id,
    wants_part,
)
from games.web.repeats import Sent
from games.web.walking_in import guests_welcome


def match(request: HttpRequest, code: str) -> HttpResponse:
    try:
        view, page = load(code, viewer_id(request)), live.Page.asking(request)
    except Forbidden:
        if not from_script(request):
            raise
        # It could see this table a moment ago. The whole page says why it no longer can.
        return redirect("match", code)
    if not view.active and view.seconds_per_move and view.seat is not None:
        offer = lobby.rematches_of.first(view.id)
        # `since` is how a browser without scripts is shown the end that it has just played.
        is_return = not from_script(request) and page.since is None
        if is_return and (urgent := _live_game_after(view, offer)):
            return redirect("match", urgent)
        if offer:
            note_presence(request, offer)
            view = load(code, view.viewer_id)
    # Only the table's own script can say that its tab is in view.
    if view.on_the_way and from_script(request) and is_looking(request):
        view = project(clocks.arrive(player_id=view.viewer_id or 0, code=code), view.viewer_id)
    if view.active or page.follows:
        attend(request, view)
    silent = presence.silent_rival(view)
    if not from_script(request):
        return _draw(request, "table/match.html", view, live.context(view, page, silent))
    same_company = bool(silent) == page_says(request).silent
    if _is_known(request, view) and same_company and not (page.had_seat and view.seat is None):
        return HttpResponse(status=204)
    return _part(request, view, page, silent)


def _part(
    request: HttpRequest, view: MatchView, page: live.Page, silent: str, refusal: str = ""
) -> HttpResponse:
    context = live.context(view, page, silent) | {"is_part": True, "refusal": refusal}
    return _draw(request, "table/part.html", view, context)


def _draw(
    request: HttpRequest, template: str, view: MatchView, context: dict[str, Any]
) -> HttpResponse:
    context |= {"badge": frame.draw_badge(request, view.id) if view.viewer_id else ""}
    # A brief answer shows nothing of the viewer's own, and can do without the context processors.
    return HttpResponse(render_to_string(template, context, None if context["brief"] else request))


@require_safe
def watch(request: HttpRequest, code: str) -> HttpResponse:
    """Draws the table for spectators. The bridge gives one answer to all who ask together."""
    view, language = load(code, None), request.GET.get("lang")
    if _is_known(request, view):
        return HttpResponse(status=204)
    with translation.override(language if language in dict(settings.LANGUAGES) else "en"):
        context = live.context(view, live.Page.asking(request), silent="")
        return HttpResponse(render_to_string("table/_table.html", context | {"is_part": True}))


def _live_game_after(view: MatchView, rematch: Challenge | None) -> str | None:
    """Returns the live game that follows this one in its series, room or rematch, if any."""
    # Whoever opens any other old game is left to look at it, and the badge shows what is waiting.
    if view.series and view.series.status == Status.ACTIVE:
        return view.series.games[-1][0] if view.seconds_per_move <= LIVE_CLOCK else None
    goes_on = view.venue.plays_in_rounds or (rematch and rematch.match_id)
    return waiting.live_game(view.viewer_id) if goes_on else None


def _is_known(request: HttpRequest, view: MatchView) -> bool:
    return page_says(request).version == view.version


@player_required
def move(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    turn, action = number_in(request.POST, "turn") or 0, request.POST.get("action", "")
    write = partial(matches.move, player_id=player.pk, code=code, turn=turn, action=action)
    return _act(request, code, write)


@player_required
def resign(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    free = bool(request.POST.get("free"))
    write = partial(matches.resign, player_id=player.pk, code=code, only_if_free=free)
    return _act(request, code, write)


@player_required
def undo(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    version = number_in(request.POST, "version") or 0
    return _act(request, code, lambda: pizza.undo(player_id=player.pk, code=code, version=version))


@player_required
def rematch(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    if offer := request.POST.get("withdraw", "").replace("\0", ""):
        return _act(request, code, lambda: challenges.withdraw(player_id=player.pk, code=offer))
    if offer := request.POST.get("accept", "").replace("\0", ""):
        return _act(request, code, lambda: meeting.agree(player_id=player.pk, code=offer))
    return _act(request, code, lambda: meeting.rematch(player_id=player.pk, code=code))


@guests_welcome
def retry(request: HttpRequest, player: Player | None, code: str) -> HttpResponse:
    if player is None or request.method != "POST":
        step = (number_in(request.GET, "turn") or 1) - 1
        return redirect(reverse("review", args=[code], query={"step": step}))
    turn = number_in(request.POST, "turn") or 0
    practice = Sent.by_player(request).once(
        Match.objects.filter(status=Status.ACTIVE),
        lambda: pizza.retry(player_id=player.pk, code=code, turn=turn).match,
    )
    return redirect(practice)


def after_a_bet(request: HttpRequest, record: Record) -> HttpResponse:
    """Answers a bet with its game: in the place of the table that it was made at, or as a page."""
    if not wants_part(request):
        played = {} if record.match.active else {"since": 0}
        return redirect(reverse("match", args=[record.match.code], query=played))
    page = replace(live.Page.asking(request), since=0)
    return _part(request, project(record, viewer_id(request)), page, silent="")


def refused_bet(request: HttpRequest, code: str, form: Form) -> HttpResponse:
    """Answers a bet that was made at a table with its series' latest game, and the refusal."""
    refusal = " ".join(str(error) for errors in form.errors.values() for error in errors)
    return _part(request, load(code, viewer_id(request)), live.Page.asking(request), "", refusal)


def _act(request: HttpRequest, code: str, write: Callable[[], object]) -> HttpResponse:
    """Runs a write and answers with the table as it now is, even if the write was refused."""
    if request.method != "POST":
        return redirect("match", code)
    refusal, since = "", number_in(request.POST, "since")
    written = None
    try:
        written = write()
    except (Forbidden, Missing):
        raise
    except GameError as error:
        refusal = explain(error)
    if from_script(request):
        viewer = viewer_id(request)
        view = project(written, viewer) if isinstance(written, Record) else load(code, viewer)
        attend(request, view)
        page = live.Page.asking(request)
        return _part(request, view, page, presence.silent_rival(view), refusal)
    if refusal:
        messages.error(request, refusal)
    return redirect(reverse("match", args=[code], query={} if since is None else {"since": since}))
