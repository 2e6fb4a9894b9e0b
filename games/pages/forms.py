from typing import Any

from django import forms
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy as pgettext

from accounts.lookalikes import alike, is_reserved
from accounts.names import LONGEST_NAME, name_key, visible_text
from games.messages import explain
from games.models import Contest, Opponent, Player, Side
from games.play.pizza import OPPONENTS
from games.queries import profiles
from games.rules import king_and_slave, menus, pizza
from games.rules.errors import GameError
from games.rules.typed import read_amount, read_count
from games.templatetags.table_talk import duration
from games.web.forms import CHEFS_MENU, PlayForm, TypedField

CLOCKS = (30, 120, 3 * 24 * 3600)


def _numbers(label: Any, choices: list[tuple[int, Any]], default: int) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label,
        choices=choices,
        coerce=int,
        initial=default,
        empty_value=default,  # type: ignore[arg-type]
        required=False,
        widget=forms.RadioSelect,
    )


def _max_bite_field() -> forms.TypedChoiceField:
    choices = [(3, _("3, classic")), *((bite, str(bite)) for bite in pizza.MAX_BITES[1:])]
    choices.append((CHEFS_MENU, _("Chef's menu")))
    field = _numbers(_("Largest bite"), choices, pizza.CLASSIC_BITE)
    field.help_text = _("A chef's menu has other bites, such as 1, 2 and 6, drawn at the deal.")
    return field


def _take_menu(chosen: dict[str, Any]) -> bool:
    """Says whether the chef's menu was chosen as the largest bite, and if so resets that field."""
    wanted = bool(chosen.get("max_bite") == CHEFS_MENU)
    if wanted:
        chosen["max_bite"] = pizza.CLASSIC_BITE
    return wanted


def _cards_field() -> forms.TypedChoiceField:
    choices = [(5, _("5 cards")), (4, _("4 cards"))]
    return _numbers(_("Hand"), choices, king_and_slave.DEFAULT_CARDS)


class PizzaForm(PlayForm):
    opponent = forms.ChoiceField(choices=[(code, code) for code in OPPONENTS], required=False)
    name_a = forms.CharField(label=_("Your name"), max_length=LONGEST_NAME, required=False)
    name_b = forms.CharField(label=_("Friend's name"), max_length=LONGEST_NAME, required=False)
    max_bite = _max_bite_field()
    pile = TypedField(
        read_count,
        label=_("Pile"),
        required=False,
        help_text=_("11 to 100. Leave it empty for a random pile of 11 to 30."),
    )
    first = forms.TypedChoiceField(
        label=_("Who starts"),
        choices=[("", _("Random")), ("me", _("I do")), ("them", _("Opponent"))],
        coerce=lambda choice: choice == "me",
        empty_value=None,
        initial="",
        required=False,
        widget=forms.RadioSelect,
    )

    # "Play again" sends the menu of a game whose position was set up.
    bites = forms.CharField(required=False, widget=forms.HiddenInput)
    # What an empty "Your name" stands for.
    own_name = ""

    def clean(self) -> None:
        chosen = self.cleaned_data
        chosen["bites"] = menus.from_text(chosen.get("bites", ""))
        chosen["chefs_menu"] = _take_menu(chosen)
        for name in ("name_a", "name_b"):
            chosen[name] = visible_text(chosen.get(name, ""))
        # What the site filled in is not stored, and so follows the account and the language.
        if chosen["name_a"] == self.own_name:
            chosen["name_a"] = ""
        # Without scripts, Enter names no opponent. With a friend's name, it means one screen.
        if chosen.get("opponent") == "" and chosen.get("name_b"):
            chosen["opponent"] = Opponent.HOTSEAT.value
        if chosen.get("opponent") == "":
            raise forms.ValidationError(_("Now choose whom to play."))
        if chosen.get("opponent") == Opponent.HOTSEAT:
            self._check_names(chosen.get("name_a") or self.own_name, chosen.get("name_b", ""))

    @property
    def has_house_rule(self) -> bool:
        return str(self["max_bite"].value() or pizza.CLASSIC_BITE) != str(pizza.CLASSIC_BITE)

    def _check_names(self, first: str, second: str) -> None:
        friend = str(_("Friend"))
        for field, name, usual in (("name_a", first, self.own_name), ("name_b", second, friend)):
            if name and name_key(name) != name_key(usual) and is_reserved(name):
                self.add_error(field, _("The site uses that name itself. Choose another."))
        if alike(first, second or friend):
            self.add_error("name_b", _("Give the two players different names."))


class HandForm(PlayForm):
    cards = _cards_field()


class PurseForm(HandForm):
    purse = TypedField(read_amount, label=_("How much money do you bring?"))


class BetForm(PlayForm):
    number = forms.IntegerField(widget=forms.HiddenInput)
    side = forms.ChoiceField(choices=Side.choices, initial=Side.KING.value)
    stake = TypedField(read_amount, label=_("Stake"))


class ChallengeForm(PlayForm):
    game = forms.ChoiceField(
        label=_("Game"), choices=Contest.choices, initial="pizza", widget=forms.RadioSelect
    )
    seconds_per_move = _numbers(
        _("Time per move"), [(clock, lazy(duration, str)(clock)) for clock in CLOCKS], CLOCKS[1]
    )
    rated = _numbers(_("Rating"), [(1, _("Rated")), (0, _("Casual"))], 1)
    games = _numbers(
        pgettext("count", "Games"), [(2, _("A pair: each starts once")), (1, _("One game"))], 2
    )
    # The button that was pressed. With a name, either makes an invitation for that player alone.
    audience = forms.ChoiceField(choices=[(each, each) for each in ("link", "lobby")])
    opponent = forms.CharField(label=_("Invite only this player"), max_length=150, required=False)
    max_bite = _max_bite_field()
    cards = _cards_field()

    def clean(self) -> None:
        chosen = self.cleaned_data
        is_pizza = chosen.get("game") == Contest.PIZZA
        chosen["menu"] = _take_menu(chosen) and is_pizza
        # One game is decided by its deal, so a rating needs both.
        chosen["pair"] = is_pizza and (bool(chosen.get("rated")) or chosen.get("games") == 2)

    def leave_out_what_needs_an_account(self) -> None:
        del self.fields["rated"]
        self.fields["opponent"].widget = forms.HiddenInput()

    @property
    def options(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name not in ("game", "audience")]

    def clean_opponent(self) -> Player | None:
        if not self.cleaned_data["opponent"]:
            return None
        try:
            return profiles.named(self.cleaned_data["opponent"])
        except GameError as error:
            raise forms.ValidationError(explain(error)) from error
