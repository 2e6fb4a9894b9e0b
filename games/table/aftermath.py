"""What a table says and offers under a result."""

from collections.abc import Iterator
from typing import NamedTuple

from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from games.models import Challenge, Mode
from games.table.pizza_board import PizzaBoard
from games.table.rivalry import Rematch
from games.table.table import Table
from games.templatetags.table_talk import signed, won
from games.web.buttons import Button, Way


class Remark(NamedTuple):
    text: str
    id: str = ""
    css: str = ""


class Offer(NamedTuple):
    """A rematch that is open, and the button that ends it."""

    text: str
    withdraw: Button


class Aftermath(NamedTuple):
    notes: list[Remark]
    # A guest is asked here to keep their games.
    is_a_stopping_place: bool
    offer: Offer | None
    news: Remark | None
    # It stands above the row of buttons.
    next_step: Button | None
    buttons: list[Button]


def of(table: Table, *, moves_on: bool, leaves: bool) -> Aftermath | None:
    """Works out the notes and buttons under a result, or None while the game is under way.

    `moves_on` says that the page goes on by itself, and `leaves` that it goes to its venue.
    """
    view, step = table.match, table.next_step
    if table.outcome is None:
        return None
    is_seated, suggests_review = view.seat is not None, bool(step and step.id == "review")
    rematch = table.rematch if is_seated else None
    buttons = [_onward(table)]
    if view.can_undo:
        undo = reverse("undo", args=[view.id])
        buttons.append(Button(_("Undo"), undo, {"version": view.version}, "undo", Way.AT_THE_TABLE))
    if view.reviewable and not (leaves or table.next_bet):
        urged = suggests_review and view.mode != Mode.PEOPLE
        review = reverse("review", args=[view.id])
        buttons.append(Button(_("Review"), review, id="review", primary=urged))
    return Aftermath(
        notes=list(_notes(table)),
        is_a_stopping_place=is_seated and not (view.next or view.setting or table.next_bet),
        offer=_offer(view.id, rematch) if rematch else None,
        news=_news(rematch, next_game_is_due=bool(view.next) and moves_on),
        next_step=step._replace(id="next-step", primary=True)
        if step and not (suggests_review or table.money)
        else None,
        buttons=[button for button in buttons if button],
    )


def _notes(table: Table) -> Iterator[Remark]:
    view, rating, outcome = table.match, table.own_rating, table.outcome
    if rating:
        unsure = f" · {_('provisional')}" if rating.provisional else ""
        step = signed(rating.gained or 0)
        text = format_html("{}: <b>{} ({})</b>{}", _("Rating"), rating.rating, step, unsure)
        yield Remark(text, "new-rating")
    if outcome and outcome.detail and outcome.is_news:
        yield Remark(outcome.detail)
    if isinstance(table.board, PizzaBoard) and table.board.beat_perfect:
        yield Remark(_("You beat the perfect computer: not one wrong bite."), "feat")
    if view.payout and view.seat is not None and not table.next_bet:
        yield Remark(_("Paid %(payout)s, stake included.") % {"payout": won(view.payout)})


def _offer(code: str, rematch: Rematch) -> Offer | None:
    if not (offer := rematch.offer) or not offer.open:
        return None
    if offer.agreed:
        text, label = _("The rematch starts as soon as you are both here."), _("Cancel")
    elif rematch.is_own_offer:
        text, label = _("Rematch offered. Waiting for an answer."), _("Cancel")
    else:
        text, label = _("Your opponent offers a rematch."), _("Decline")
    url = reverse("rematch", args=[code])
    return Offer(text, Button(label, url, {"withdraw": offer.code}, "withdraw", Way.AT_THE_TABLE))


def _news(rematch: Rematch | None, *, next_game_is_due: bool) -> Remark | None:
    if rematch and (offer := rematch.offer) and not (offer.open or offer.match_id):
        if rematch.is_own_offer and offer.state == Challenge.State.DECLINED:
            return Remark(_("Your opponent declined the rematch."))
        return Remark(_("The rematch offer is no longer open."))
    if next_game_is_due:
        return Remark(_("The next game starts in a moment."), css="live-only")
    return None


def _onward(table: Table) -> Button | None:
    """Picks the button that leads on from a result. It keeps its id from one state to the next."""
    view, money = table.match, table.money
    if table.next_bet:
        return None
    if table.following:
        label = _("Next game") if view.next or money else _("Go to the rematch")
        button = Button(label, reverse("match", args=[table.following]), way=Way.IN_PLACE)
    elif view.setting:
        button = Button(view.setting.way_on, view.setting.url)
    elif money:
        button = Button(_("Session summary"), reverse("session", args=[money.session.id]))
    elif table.rematch and table.rematch.may_be_offered:
        button = _rematch(view.id, table.rematch)
    elif table.again:
        return table.again._replace(id="onward", primary=not table.next_step)
    else:
        return None
    return button._replace(id="onward", primary=True) if button.url else None


def _rematch(code: str, rematch: Rematch) -> Button:
    offer, url = rematch.offer, reverse("rematch", args=[code])
    # The button names the offer that was shown, so a late press cannot make an offer by mistake.
    if not (offer and offer.open):
        return Button(
            _("Rematch"), url, {"after": offer.code if offer else ""}, way=Way.AT_THE_TABLE
        )
    label = _("Rematch") if rematch.is_own_offer else _("Accept")
    waits = rematch.is_own_offer or offer.agreed
    return Button(label, url, {"accept": offer.code}, way=Way.AT_THE_TABLE, disabled=waits)
