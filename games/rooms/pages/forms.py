from typing import Any

from django import forms
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from accounts.names import LONGEST_NAME
from games.messages import explain
from games.rooms.models import LONGEST_ROOM_NAME, MOST_MEMBERS
from games.rooms.play import nicknames
from games.rooms.rules import name_lists
from games.rules.errors import GameError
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
        help_text=_("One a line, from a spreadsheet or a message. Each gets a personal code."),
        widget=forms.Textarea({"rows": 5, "spellcheck": "false"}),
    )

    # The names as they were read, if the host should check them first.
    guess: list[str] | None = None

    def clean_names(self) -> list[str]:
        names = name_lists.read(self.cleaned_data["names"])
        if not names:
            raise forms.ValidationError(_("There is no name in that."))
        if len(names) > MOST_MEMBERS:
            text = _("That is %(names)s names, and a room holds %(most)s.")
            raise forms.ValidationError(text % {"names": len(names), "most": MOST_MEMBERS})
        if name_lists.is_a_guess(self.cleaned_data["names"]):
            self.guess = names
        checked, faults = [], []
        for name in names:
            try:
                checked.append(nicknames.checked(name))
            except GameError as error:
                faults.append(f"“{name[:50]}”: {explain(error)}")
        if faults:
            raise forms.ValidationError([str(_("Nobody was added.")), *faults[:5]])
        return checked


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
