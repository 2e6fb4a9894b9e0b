"""King and Slave against the computer: the purse, the bets and the summary."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.messages import explain
from games.models import Game, Opponent, Player, Series, Status
from games.models.characters import CHARACTERS
from games.pages.forms import BetForm, HandForm, PurseForm
from games.pages.match import after_a_bet, refused_bet
from games.play import sessions
from games.queries import series
from games.queries.series import SessionView
from games.rules import betting, tells
from games.rules.errors import Conflict, GameError
from games.rules.king_and_slave import DEFAULT_CARDS, HAND_SIZES, SIDES
from games.rules.typed import read_amount
from games.table import next_step
from games.templatetags.table_talk import number, signed_won
from games.web import links
from games.web.access import number_in, player_required, refusal_shown, wants_part
from games.web.repeats import DOUBLE_TAP, Sent
from games.web.walking_in import guests_welcome

_SIGNS = {"king": "👑", "slave": "⛓️", "won": "✅", "lost": "❌"}


def usual_purse(balance: int) -> int:
    return min(balance, betting.GRANT)


@guests_welcome
def new_session(request: HttpRequest, player: Player | None) -> HttpResponse:
    balance = player.balance if player else betting.GRANT
    form = PurseForm.of(request, purse=number(usual_purse(balance)))
    if player and form.is_valid():
        with form.refusals_at(amount="purse", purse="purse"):
            start = partial(sessions.start, player_id=player.pk, **form.cleaned_data)
            unplayed = player.series.filter(matches=None, status=Status.ACTIVE)
            return redirect(Sent.by_player(request).once(unplayed, start))
    if player and (under_way := player.open_purse()):
        if under_way.kind == Series.Kind.TRIAL:
            text = _("Finish or leave this trial before you play the ordinary table.")
            messages.info(request, text)
        elif form.is_bound:
            text = _("You already had a session under way, so no new one was started.")
            messages.info(request, text)
        return redirect(under_way)
    most = min(balance, betting.TABLE_LIMIT)
    context = {"form": form, "balance": balance, "most": most, "quick": _shares_of(most)}
    return render(request, "betting/session_new.html", context)


@player_required
def session(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    view = series.session(code, player.pk)
    form = BetForm.of(request, stake=number(_shares_of(view.purse)[0]))
    form.initial["number"] = view.next_number
    if form.is_valid():
        with form.refusals_at(amount="stake", stake="stake"):
            return _deal(request, view, player, form.cleaned_data)
    if form.is_bound and wants_part(request) and view.bets:
        return refused_bet(request, series.session(code, player.pk).matches[-1], form)
    if view.under_way:
        return redirect("match", view.under_way.match_id)
    if not view.active and wants_part(request):
        return redirect("session", code)
    if not view.active:
        step = next_step.after_session() if view.settled else None
        summary = {
            "session": view,
            "player": player,
            "step": step,
            "dealer": CHARACTERS[Opponent.DEALER],
            "mood": "sad" if view.gain > 0 else "glad" if view.gain < 0 else "calm",
            "to_share": _line_to_share(request, view) if view.settled else "",
        }
        return render(request, "betting/session_over.html", summary)
    sides = _odds(view, str(form["stake"].value()))
    context = {"form": form, "session": view, "quick": _shares_of(view.purse), "sides": sides}
    return render(request, "betting/bet.html", context)


@player_required
def leave(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    if request.method == "POST":
        with refusal_shown(request):
            sessions.leave(player_id=player.pk, code=code)
    return redirect("session", code)


@guests_welcome
def duel_reader(request: HttpRequest, player: Player | None) -> HttpResponse:
    form = HandForm.of(request)
    if not (player and form.is_valid()):
        return redirect("lobby" if player else "king_and_slave")
    return redirect(sessions.duel_reader(player_id=player.pk, **form.cleaned_data).match)


@player_required
def your_tells(request: HttpRequest, player: Player) -> HttpResponse:
    asked = number_in(request.GET, "cards")
    cards = asked if asked in HAND_SIZES else DEFAULT_CARDS
    sides = series.habits(player.pk, cards)
    context = {"cards": cards, "sides": sides, "enough": tells.ENOUGH_TO_TELL}
    score = series.score_against_the_reader(player.pk)
    return render(request, "review/tells.html", context | {"score": score})


def _deal(
    request: HttpRequest, view: SessionView, player: Player, bet: dict[str, Any]
) -> HttpResponse:
    try:
        record = sessions.bet(player_id=player.pk, code=view.id, **bet)
    except Conflict as error:
        if wants_part(request):
            raise
        messages.error(request, explain(error))
        return redirect("session", view.id)
    if wants_part(request):
        if not record.match.active:
            raise Conflict("already_played")
    elif record.match.version > 1 or timezone.now() - record.match.created_at > DOUBLE_TAP:
        messages.info(request, _("That game was already dealt, so no new bet was placed."))
    return after_a_bet(request, record)


def _line_to_share(request: HttpRequest, view: SessionView) -> str:
    games = " ".join(_SIGNS[bet.side] + _SIGNS[bet.result] for bet in view.settled)
    link = links.for_others(request, reverse("king_and_slave"))
    return f"{Game.KING_AND_SLAVE.label} {games} {signed_won(view.gain)} {link}"


def _shares_of(money: int) -> list[int]:
    """Returns a tenth, a quarter, half and all of the money, in whole betting units."""
    units = money // betting.UNIT
    return sorted({max(units // parts, min(units, 1)) * betting.UNIT for parts in (10, 4, 2, 1)})


def _odds(view: SessionView, typed_stake: str) -> list[dict[str, Any]]:
    try:
        stake = read_amount(typed_stake)
        betting.check_stake(stake, view.purse)
    except GameError:
        stake = 0
    return [
        {
            "side": side,
            "chance": float(betting.win_chance(side, view.cards)),
            "multiplier": betting.MULTIPLIER[side],
            "payout": betting.payout(stake, betting.MULTIPLIER[side], won=True),
        }
        for side in SIDES
    ]
