"""The computer opponents as characters. Each is drawn in faces.svg. The rivals add their own."""

from dataclasses import dataclass
from enum import Enum, auto

from django.utils.translation import gettext_lazy as _

from games.models.codes import Opponent


class Cue(Enum):
    """What has just happened, in the plain sight of both players."""

    START = auto()
    GOES_ON = auto()
    FEW_LEFT = auto()
    WON = auto()
    LOST = auto()
    TOPPLED_THE_KING = auto()
    WAS_TOPPLED = auto()


@dataclass(frozen=True, eq=False)
class Character:
    face: str
    # No account may have it: it has a space, or is an opponent's label.
    name: object
    # A line must be true in every game that reaches its cue.
    lines: dict[Cue, object]


CHARACTERS: dict[str, Character] = {
    Opponent.EASY: Character(
        "pepe",
        _("Little Pepe"),
        {
            Cue.START: _("I have no plan. I am just hungry!"),
            Cue.GOES_ON: _("Mmm. Counting can wait."),
            Cue.FEW_LEFT: _("Why is that one green?"),
            Cue.WON: _("I won? I won! How did I do that?"),
            Cue.LOST: _("That one tasted funny…"),
        },
    ),
    Opponent.MEDIUM: Character(
        "oliva",
        _("Aunt Oliva"),
        {
            Cue.START: _("Sit, eat! I only count near the end."),
            Cue.GOES_ON: _("Have some more, dear."),
            Cue.FEW_LEFT: _("Hush now. I am counting."),
            Cue.WON: _("A clean plate. Good child!"),
            Cue.LOST: _("In my own kitchen!"),
        },
    ),
    Opponent.PERFECT: Character(
        "tartufo",
        _("Chef Tartufo"),
        {
            Cue.START: _("I make no mistakes. Do you?"),
            Cue.GOES_ON: _("Every bite is measured."),
            Cue.FEW_LEFT: _("And now, the last few bites."),
            Cue.WON: _("Compliments of the chef."),
            Cue.LOST: _("Beaten at my own table. Well done."),
        },
    ),
    Opponent.DEALER: Character(
        "soldo",
        _("Madame Soldo"),
        {
            Cue.START: _("My order of cards is sealed. Choose."),
            Cue.GOES_ON: _("Two citizens. How polite."),
            Cue.FEW_LEFT: _("Not many cards left to hide behind."),
            Cue.WON: _("The house thanks you."),
            Cue.LOST: _("This game is yours."),
            Cue.TOPPLED_THE_KING: _("Crowns fall, my dear."),
            Cue.WAS_TOPPLED: _("My king! By a slave!"),
        },
    ),
    Opponent.READER: Character(
        "corvo",
        _("Doctor Corvo"),
        {
            Cue.START: _("Play as you always do. I take notes."),
            Cue.GOES_ON: _("A citizen. How interesting."),
            Cue.FEW_LEFT: _("You like to wait, I see."),
            Cue.WON: _("That goes in my notebook."),
            Cue.LOST: _("Hm. I must revise my notes."),
            Cue.TOPPLED_THE_KING: _("There you are, Your Majesty."),
            Cue.WAS_TOPPLED: _("That was not in my notes!"),
        },
    ),
}


def opponents() -> dict[str, object]:
    """Returns each kind of opponent's label, by code. A feature's computer goes by its name."""
    labels: dict[str, object] = dict(Opponent.choices)
    return labels | {code: each.name for code, each in CHARACTERS.items() if code not in labels}
