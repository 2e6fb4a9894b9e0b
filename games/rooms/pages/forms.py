from typing import Any

from django import forms
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from accounts.names import LONGEST_NAME
from games.rooms.models import LONGEST_ROOM_NAME
from games.templatetags.table_talk import duration
from games.web.forms import PlayForm

CLOCKS = (15, 30, 60, 120)
LONGEST_LIST = 20_000


def _code_field(label: Any, **options: Any) -> forms.CharField:
    plain = {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
    return forms.CharField(label=label, max_length=200, widget=forms.TextInput(plain), **options)


class CodeForm(PlayForm):
    code = _code_field(_("Code"), help_text=_("The room's code, or your personal code."))


class PersonalCodeForm(PlayForm):
    personal = _code_field(_("Your personal code"))


class JoinForm(PlayForm):
    nickname = forms.CharField(
        label=_("Your nickname"),
        max_length=LONGEST_NAME,
        help_text=_("Only this room sees it."),
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "words"}),
    )


class RenameForm(PlayForm):
    nickname = forms.CharField(label=_("Nickname"), max_length=LONGEST_NAME)


class RoomNameForm(PlayForm):
    name = forms.CharField(label=_("The room's name"), max_length=LONGEST_ROOM_NAME)


class ListForm(PlayForm):
    names = forms.CharField(
        label=_("Paste a list of names"),
        max_length=LONGEST_LIST,
        help_text=_(
            "From a spreadsheet, an export or a message. You check the names before they are added."
        ),
        strip=False,
        widget=forms.Textarea({"rows": 5, "spellcheck": "false"}),
    )


class RoundForm(PlayForm):
    number = forms.IntegerField(min_value=1, max_value=10_000)
    game = forms.ChoiceField(
        label=_("Game"),
        choices=[
            ("classic", _("Pizza: classic")),
            ("menu", _("Pizza: this room's menu")),
            ("new_menu", _("Pizza: a new menu")),
            ("cards", _("King and Slave")),
        ],
    )
    seconds_per_move = forms.TypedChoiceField(
        label=_("Time per move"),
        choices=[(clock, lazy(duration, str)(clock)) for clock in CLOCKS],
        coerce=int,
    )
