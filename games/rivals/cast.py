"""The rivals as characters: what each says at the table and on the ladder, and its lesson."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from games.models import Opponent
from games.models.characters import Character, Cue
from games.rivals.rules.court import Court
from games.rivals.rules.ladder import RIVALS


class Part(NamedTuple):
    """Each is drawn in faces.svg under its code."""

    code: str
    lesson: str
    # At court it hints at the kind of habit, and never at the habit that was drawn.
    introduction: object
    lines: dict[Cue, object]

    @property
    def name(self) -> object:
        return Opponent(self.code).label

    @property
    def is_at_court(self) -> bool:
        return isinstance(RIVALS[self.code], Court)

    @property
    def character(self) -> Character:
        return Character(self.code, self.name, self.lines)


_AT_COURT: dict[Cue, object] = {
    Cue.GOES_ON: _("Not yet."),
    Cue.FEW_LEFT: _("Few cards left now."),
}

_PARTS = [
    Part(
        "apprentice",
        "endings",
        _("I grab whatever I like, and only count the last few. Bet you cannot count any further!"),
        {
            Cue.START: _("Is it lunch already?"),
            Cue.GOES_ON: _("Eeny, meeny, miny…"),
            Cue.FEW_LEFT: _("Wait. This many I can almost count."),
            Cue.WON: _("Somebody tell the Cook!"),
            Cue.LOST: _("Do not tell the Cook…"),
        },
    ),
    Part(
        "cook",
        "backwards",
        _("I never take a wrong bite. I know how every meal ends before it begins. Do you?"),
        {
            Cue.START: _("You chose. Now eat."),
            Cue.GOES_ON: _("Just as the recipe says."),
            Cue.FEW_LEFT: _("Nearly done."),
            Cue.WON: _("Cooked to a turn."),
            Cue.LOST: _("Who gave you my recipe?"),
        },
    ),
    Part(
        "chef",
        "menus",
        _("Recipes are for cooks. I write a new menu for every game, so bring a method."),
        {
            Cue.START: _("A new menu, just for you."),
            Cue.GOES_ON: _("Take your time. I did."),
            Cue.FEW_LEFT: _("And for dessert…"),
            Cue.WON: _("The menu was too rich for you."),
            Cue.LOST: _("You worked it out. My compliments."),
        },
    ),
    Part(
        "guard",
        "mixing",
        _("I keep regular hours. My king has a favourite round, and he seldom misses it."),
        _AT_COURT
        | {
            Cue.START: _("Halt! Who plays there?"),
            Cue.WON: _("Move along, please."),
            Cue.WAS_TOPPLED: _("On my watch!"),
        },
    ),
    Part(
        "jester",
        "stakes",
        _(
            "My king hates to stand still! From wherever he last stood, he hops on by the same "
            "number of rounds, and off the end he comes round to the start."
        ),
        _AT_COURT
        | {
            Cue.START: _("Hop, hop! Where is he now?"),
            Cue.WON: _("Missed him! Ha!"),
            Cue.WAS_TOPPLED: _("That is not funny."),
        },
    ),
    Part(
        "mimic",
        "mixing",
        _(
            "I have no ideas of my own. I remember the round in which our last game ended, and I "
            "count on from there, always by the same number. It may even be none."
        ),
        _AT_COURT
        | {
            Cue.START: _("After you. Always after you."),
            Cue.WON: _("I learned that from you."),
            Cue.WAS_TOPPLED: _("You copied me!"),
        },
    ),
    Part(
        "king",
        "stakes",
        _(
            "We borrow one habit from our Guard, our Jester or our Mimic, and we do not say whose. "
            "We also break it more often than they do."
        ),
        _AT_COURT
        | {
            Cue.START: _("You may approach."),
            Cue.WON: _("We are amused."),
            Cue.WAS_TOPPLED: _("Treason!"),
        },
    ),
]
CAST = {part.code: part for part in _PARTS}
