"""A trial between its games, and at its end."""

from collections.abc import Callable

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.messages import explain
from games.models import Player, Series
from games.models.record import Record
from games.pages.match import after_a_bet, refused_bet
from games.queries import series
from games.rivals import play, queries
from games.rivals.ladder import RIVALS
from games.rivals.pages import coronation, verdicts
from games.rivals.pages.ways_in import WayIn, way_in
from games.rivals.queries import Rung, TrialView
from games.rivals.rules.court import Court
from games.rivals.strip import strip
from games.rivals.venue import RivalsVenue
from games.rules.errors import Conflict
from games.rules.typed import read_amount
from games.table import next_bet
from games.table.pile import columns_for_marking, draw_pile
from games.web.access import player_required, refusal_shown, wants_part
from games.web.forms import PlayForm, TypedField


class _GameForm(PlayForm):
    number = forms.IntegerField(widget=forms.HiddenInput)


class _StartForm(_GameForm):
    start = forms.TypedChoiceField(
        choices=[("me", "me"), ("them", "them")], coerce=lambda choice: choice == "me"
    )


class _WatchForm(_GameForm):
    """It has no stake, so whatever was typed beside its button is passed over."""


class _StakeForm(_GameForm):
    stake = TypedField(read_amount, label=_("Stake"))


@player_required
def trial_page(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    view = queries.trial(series__code=code)
    if view.player_id != player.pk:
        return redirect("rival", view.rules.code)
    form = _form_for(request, view).of(request)
    form.initial["number"] = view.next_number
    if form.is_valid():
        with form.refusals_at(amount="stake", stake="stake"):
            return _deal(request, view, form)
    if form.is_bound and wants_part(request) and view.games:
        return refused_bet(request, queries.trial(series__code=code).games[-1], form)
    if view.under_way:
        return redirect("match", view.under_way)
    context = {"trial": view, "rival": RIVALS[view.rules.code], "form": form}
    if not view.between_games:
        return render(request, "rivals/trial_over.html", context | _ending(request, view, player))
    if view.deal:
        pile = draw_pile(view.deal.left, view.deal, columns=columns_for_marking(view.deal.left))
        return render(request, "rivals/kitchen.html", context | {"pile": pile})
    return render(request, "rivals/court.html", context | _betting(view))


@player_required
def leave(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    view = queries.trial(series__code=code, player=player)
    if request.method == "POST":
        with refusal_shown(request):
            play.leave(player_id=player.pk, rival=view.rules.code, number=view.number)
    return redirect("trial", code)


def _form_for(request: HttpRequest, view: TrialView) -> type[_GameForm]:
    if not isinstance(view.rules, Court):
        return _StartForm
    return _WatchForm if "watch" in request.POST else _StakeForm


def _deal(request: HttpRequest, view: TrialView, form: _GameForm) -> HttpResponse:
    write: Callable[..., Record] = play.watch if isinstance(form, _WatchForm) else play.deal
    trial = {"player_id": view.player_id, "rival": view.rules.code, "trial_number": view.number}
    try:
        record = write(**trial, **form.cleaned_data)
        if record.match.code in view.games and not record.match.active:
            raise Conflict("already_played")
    except Conflict as error:
        if wants_part(request):
            raise
        messages.error(request, explain(error))
        return redirect("trial", view.id)
    if record.is_pizza:
        return redirect(reverse("match", args=[record.match.code], query={"since": 0}))
    return after_a_bet(request, record)


def _betting(view: TrialView) -> dict[str, object]:
    session = series.session(view.id, view.player_id, Series.Kind.TRIAL)
    return {
        "strip": strip(view.seen, view.rules.games, now=view.next_number),
        "next_bet": next_bet.offered(session, RivalsVenue.of_trial(view.rules.code, view.id)),
        "session": session,
    }


def _way_on(beaten: Rung, rungs: list[Rung], player: Player) -> WayIn | None:
    """Offers the next rival up the path if the player can afford it, and otherwise the lowest."""
    higher = queries.next_rung(rungs[rungs.index(beaten) + 1 :])
    if higher and not (way := way_in(higher, player)).short:
        return way
    lowest = queries.next_rung(rungs)
    return way_in(lowest, player) if lowest else None


def _ending(request: HttpRequest, view: TrialView, player: Player) -> dict[str, object]:
    rungs = queries.path(player.pk)
    own = next(rung for rung in rungs if rung.rival.rules == view.rules)
    way = _way_on(own, rungs, player) if view.status == "won" else way_in(own, player)
    context: dict[str, object] = {"way": way}
    if (feat := queries.feat(player.pk)) and feat.last_trial == view.id:
        context |= coronation.scene(request, player, feat)
    if view.status == "void":
        context["voided"] = series.voided(view.id)
    elif view.status == "lost":
        context["verdict"] = verdicts.of(view)
    if isinstance(view.rules, Court) and view.habit:
        context |= {
            "shortfall": view.status == "lost" and verdicts.shortfall(view, view.rules),
            "confession": verdicts.confession(view.rules, view.habit, view.seen),
            "strip": strip(view.seen, view.rules.games, habit=view.habit) if view.bets else "",
            "session": series.session(view.id, view.player_id, Series.Kind.TRIAL),
        }
    return context
