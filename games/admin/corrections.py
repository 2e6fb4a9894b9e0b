"""What staff may do to a match or a player. Each is a page that asks for a reason."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.db import IntegrityError
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from accounts import guests, login_links
from accounts.forms import NameField
from accounts.models import User
from accounts.names import LONGEST_NAME, validate_name
from accounts.views import user_of
from games.admin import history
from games.admin.base import RecordAdmin, admin_url
from games.messages import MESSAGES, explain
from games.models import Match, Player, Seat, Series, Status
from games.models.record import Record
from games.models.voided_money import Reckoning, if_voided, when_voided
from games.play import players, voiding, wallet
from games.rules.errors import Conflict, GameError
from games.rules.typed import read_change
from games.templatetags.table_talk import signed_won, won
from games.web.forms import TypedField
from games.web.links import for_others


class _ReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"),
        max_length=wallet.LONGEST_REASON,
        help_text=_("The player will see it."),
        widget=forms.TextInput({"size": 60}),
    )


class _AdjustmentForm(_ReasonForm):
    amount = TypedField(
        read_change,
        label=_("Amount"),
        help_text=_("In won. A minus sign takes money away."),
        widget=forms.TextInput(),
    )
    last_entry_id = forms.IntegerField(widget=forms.HiddenInput, required=False, max_value=2**62)

    field_order = ["amount"]


class _NoteForm(_ReasonForm):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["reason"].help_text = _("It is kept in this player's history, for staff.")


class _RenameForm(_NoteForm):
    name = NameField(label=_("New name"), max_length=LONGEST_NAME)
    erase_typed_names = forms.BooleanField(
        label=_("Also erase the names typed for their games on one screen"), required=False
    )
    field_order = ["name"]
    account: User

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if self.account.is_guest:
            return guests.checked_nickname(name)
        validate_name(name)
        User(pk=self.account.pk, username=name).check_name()
        return name


class _Page(NamedTuple):
    title: Any
    subject: str
    text: Any
    warnings: Sequence[str] = ()


class _Done(NamedTuple):
    history_line: str
    aftermath: Sequence[str] = ()


def _correct(
    admin: RecordAdmin,
    request: HttpRequest,
    record: Model,
    form: forms.Form,
    page: _Page,
    apply: Callable[..., _Done],
) -> HttpResponse:
    """Shows a correction's form. Once it is valid, calls `apply` with its values and logs that."""
    if form.is_valid():
        try:
            done = apply(**form.cleaned_data, by_id=players.join(user_of(request)).pk)
        except GameError as error:
            if error.code in ("already_adjusted", "already_named", "already_void"):
                admin.message_user(request, explain(error), messages.WARNING)
                return redirect(admin_url(record, "change"))
            form.add_error(None, explain(error))
        else:
            admin.log_change(request, record, done.history_line)
            recorded = _("The correction is recorded.")
            admin.message_user(request, f"{recorded} {page.title}: {record}")
            for line in done.aftermath:
                admin.message_user(request, line, messages.WARNING)
            return redirect(admin_url(record, "change"))
    context = page._asdict() | {"subtitle": page.subject, "form": form}
    return render(request, "admin/correct.html", admin.admin_site.each_context(request) | context)


def rename(admin: RecordAdmin, request: HttpRequest, player: Player) -> HttpResponse:
    form = _RenameForm(request.POST or None)
    form.account = players.moderated(player)

    def apply(name: str, erase_typed_names: bool, reason: str, by_id: int) -> _Done:
        try:
            players.rename(player_id=player.pk, name=name, erase_typed_names=erase_typed_names)
        except IntegrityError as error:
            raise Conflict("name_taken") from error
        old = form.account.nickname if form.account.is_guest else form.account.username
        names = {"old": old or str(player), "new": name}
        return _Done(history.line("renamed", **names, erased=erase_typed_names, reason=reason))

    page = _Page(_("Rename"), str(player), _("Tell the player: they log in with the new name."))
    return _correct(admin, request, player, form, page, apply)


def login_link(admin: RecordAdmin, request: HttpRequest, player: Player) -> HttpResponse:
    account = players.moderated(player)

    def apply(reason: str, by_id: int) -> _Done:
        if not account.is_active:
            raise Conflict("account_closed")
        # The admin would capitalise a message that began with the address.
        link = f"{player}: {for_others(request, login_links.path_for(account))}"
        return _Done(history.line("linked", reason=reason), [link])

    text = _("Whoever opens it is logged in as this player. It works once, within three days.")
    page = _Page(_("Make a login link"), str(player), text)
    return _correct(admin, request, player, _NoteForm(request.POST or None), page, apply)


def adjust(admin: RecordAdmin, request: HttpRequest, player: Player) -> HttpResponse:
    newest, purse = player.ledger.values_list("pk", flat=True).last(), player.open_purse()
    form = _AdjustmentForm(request.POST or None, initial={"last_entry_id": newest})

    def apply(amount: int, reason: str, **others: Any) -> _Done:
        wallet.adjust(player_id=player.pk, amount=amount, reason=reason, **others)
        return _Done(history.line("adjusted", amount=amount, reason=reason), _what_became_of(purse))

    explanation = _("This adds a line to the player's statement.")
    text = _(
        "An open session or trial has a purse of %(purse)s. It shrinks if the balance falls below "
        "that."
    )
    warnings = [text % {"purse": won(purse.purse)}] if purse else []
    subject = f"{player} · {won(player.balance)}"
    page = _Page(_("Adjust the balance"), subject, explanation, warnings)
    return _correct(admin, request, player, form, page, apply)


def void(admin: RecordAdmin, request: HttpRequest, match: Match) -> HttpResponse:
    if is_void(match) and request.method != "POST":
        admin.message_user(request, MESSAGES["already_void"], messages.WARNING)
        return redirect(admin_url(match, "change"))
    seat, other = match.seats.order_by("index")
    gambler, bets = seat.player if seat.stake else None, bets_voided_with(match)
    purse = gambler.open_purse() if gambler else None

    def apply(reason: str, by_id: int) -> _Done:
        voiding.void(code=match.code, reason=reason, by_id=by_id)
        aftermath = [*money_moved(when_voided(bets), done=True), *_what_became_of(purse)]
        return _Done(history.line("voided", reason=reason), aftermath)

    subject = f"{seat} – {other} · {won(seat.stake) if gambler else match.get_game_display()}"
    explanation = _(
        "Its rating change and win are taken back, and its money as far as the balance "
        "allows. A pair, a duel or a trial is voided as a whole."
    )
    expected = if_voided(gambler, bets) if gambler and not is_void(match) else None
    page = _Page(_("Void this match"), subject, explanation, money_moved(expected, done=False))
    return _correct(admin, request, match, _ReasonForm(request.POST or None), page, apply)


def is_void(match: Match) -> bool:
    """Whether nothing is left to void. An aborted game of a pair or a duel may follow others."""
    return not Record.of(match).whole().exclude(status=Status.ABORTED).exists()


def bets_voided_with(match: Match) -> list[Seat]:
    return list(Seat.objects.filter(match__in=Record.of(match).whole(), stake__gt=0))


def money_moved(money: Reckoning | None, *, done: bool) -> list[str]:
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


def _what_became_of(before: Series | None) -> list[str]:
    if before is None:
        return []
    after, said = Series.objects.get(pk=before.pk), []
    if after.purse < before.purse:
        text = _("The purse of the open session or trial shrank from %(before)s to %(after)s.")
        said.append(text % {"before": won(before.purse), "after": won(after.purse)})
    if after.status != Status.ACTIVE:
        is_trial = after.kind == Series.Kind.TRIAL
        lost, ended = _("That lost the player their trial."), _("That ended the player's session.")
        said += [] if after.status == Status.ABORTED else [str(lost if is_trial else ended)]
    return said
