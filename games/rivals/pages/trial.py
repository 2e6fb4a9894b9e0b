"""A trial between its games, and at its end."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.messages import explain
from games.models import Player, Series
from games.queries import series
from games.rivals import play, queries
from games.rivals.ladder import RIVALS
from games.rivals.pages import verdicts
from games.rivals.pages.ways_in import way_in
from games.rivals.queries import TrialView
from games.rivals.rules.court import Court
from games.rivals.strip import strip
from games.rules.betting import UNIT
from games.rules.errors import Conflict
from games.rules.typed import read_amount
from games.table.pile import columns_for_marking, draw_pile
from games.templatetags.table_talk import number
from games.web.access import player_required, refusal_shown
from games.web.forms import PlayForm, TypedField


class _GameForm(PlayForm):
    number = forms.IntegerField(widget=forms.HiddenInput)


class _StartForm(_GameForm):
    start = forms.TypedChoiceField(
        choices=[("me", "me"), ("them", "them")], coerce=lambda choice: choice == "me"
    )


class _StakeForm(_GameForm):
    stake = TypedField(read_amount, label=_("Stake"))


@player_required
def trial_page(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    view = queries.trial(series__code=code)
    if view.player_id != player.pk:
        return redirect("rival", view.rival.code)
    form = (_StakeForm if isinstance(view.rival, Court) else _StartForm).of(request, stake=UNIT)
    form.initial["number"] = view.next_number
    if form.is_valid():
        with form.refusals_at(amount="stake", stake="stake"):
            return _deal(request, view, form.cleaned_data)
    if view.under_way:
        return redirect("match", view.under_way)
    context = {"trial": view, "rival": RIVALS[view.rival.code], "form": form}
    if not view.between_games:
        return render(request, "rivals/trial_over.html", context | _ending(view, player))
    if view.deal:
        pile = draw_pile(view.deal.left, view.deal, columns=columns_for_marking(view.deal.left))
        return render(request, "rivals/kitchen.html", context | {"pile": pile})
    return render(request, "rivals/court.html", context | _betting(view))


@player_required
def leave(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    view = queries.trial(series__code=code, player=player)
    if request.method == "POST":
        with refusal_shown(request):
            play.leave(player_id=player.pk, rival=view.rival.code, number=view.number)
    return redirect("trial", code)


def _deal(request: HttpRequest, view: TrialView, chosen: dict[str, Any]) -> HttpResponse:
    try:
        match = play.deal(
            player_id=view.player_id, rival=view.rival.code, trial_number=view.number, **chosen
        ).match
    except Conflict as error:
        messages.error(request, explain(error))
        return redirect("trial", view.id)
    if not match.active:
        messages.info(request, _("That game was already played, so no new one was dealt."))
        return redirect("trial", view.id)
    return redirect(reverse("match", args=[match.code], query={"since": 0} if view.deal else {}))


def _betting(view: TrialView) -> dict[str, object]:
    shares = {UNIT: number(UNIT)}
    for parts, label in ((4, _("A quarter")), (2, _("Half"))):
        if UNIT < (stake := view.purse // parts // UNIT * UNIT) < view.most:
            shares[stake] = str(label)
    shares[view.most] = str(_("All in") if view.most == view.purse else _("Enough to win"))
    return {
        "strip": strip([bet.seen for bet in view.bets], view.rival.games, now=view.next_number),
        "shares": shares.items(),
        "session": series.session(view.id, view.player_id, Series.Kind.TRIAL),
    }


def _ending(view: TrialView, player: Player) -> dict[str, object]:
    rungs = queries.rungs(player.pk)
    own = next(rung for rung in rungs if rung.rival == view.rival)
    higher = queries.next_rung(rungs[rungs.index(own) + 1 :])
    onward = higher or queries.next_rung(rungs) if view.status == "won" else own
    context: dict[str, object] = {
        "way": onward and way_in(onward, player),
        "verdict": verdicts.of(view) if view.status == "lost" else None,
    }
    if view.status == "void":
        context["voided"] = series.voided(view.id)
    elif view.status == "lost" and isinstance(view.rival, Court):
        context["shortfall"] = verdicts.shortfall(view, view.rival)
    if isinstance(view.rival, Court) and view.habit:
        games = [bet.seen for bet in view.bets]
        context |= {
            "confession": verdicts.confession(view.rival, view.habit, games),
            "strip": strip(games, view.rival.games, habit=view.habit) if games else "",
            "session": series.session(view.id, view.player_id, Series.Kind.TRIAL),
        }
    return context
