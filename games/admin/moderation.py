"""What ordinary staff may do to a player who is not staff."""

from typing import Any

from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext_lazy as _

from accounts import guests, login_links
from accounts.forms import NameField
from accounts.models import User
from accounts.names import LONGEST_NAME, validate_name
from games.admin.base import RecordAdmin
from games.admin.forms import ReasonForm
from games.models import Player
from games.play import players
from games.rules.errors import Conflict
from games.web.links import for_others


class _NoteForm(ReasonForm):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["reason"].help_text = _("It is kept in this player's history, for staff.")


class _RenameForm(_NoteForm):
    name = NameField(label=_("New name"), max_length=LONGEST_NAME)
    field_order = ["name"]
    account: User

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if self.account.is_guest:
            return guests.checked_nickname(name)
        validate_name(name)
        User(pk=self.account.pk, username=name).check_name()
        return name


def rename(admin: RecordAdmin, request: HttpRequest, pk: int) -> HttpResponse:
    player, form = get_object_or_404(Player, pk=pk), _RenameForm(request.POST or None)
    form.account = players.moderated(player)

    def apply(name: str, **ignored: Any) -> None:
        try:
            players.rename(player_id=pk, name=name)
        except IntegrityError as error:
            raise Conflict("name_taken") from error

    words = (_("Rename"), str(player), _("Tell the player: they log in with the new name."))
    return admin.correct(request, player, form, words, apply)


def login_link(admin: RecordAdmin, request: HttpRequest, pk: int) -> HttpResponse:
    player = get_object_or_404(Player, pk=pk)
    account = players.moderated(player)

    def apply(**ignored: Any) -> list[str]:
        if not account.is_active:
            raise Conflict("account_closed")
        # The admin would capitalise a message that began with the address.
        return [f"{player}: {for_others(request, login_links.path_for(account))}"]

    text = _("Whoever opens it is logged in as this player. It works once, within three days.")
    words = (_("Make a login link"), str(player), text)
    return admin.correct(request, player, _NoteForm(request.POST or None), words, apply)
