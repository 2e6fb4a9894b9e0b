"""The rivals. Each is one entry here, and one drawing in faces.svg under its code."""

from fractions import Fraction
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from games.models.characters import Cue
from games.rivals.rules.court import AFTER_END, AFTER_KING, FAVOURITE, Court
from games.rivals.rules.kitchen import Kitchen, apprentice, faultless
from games.rules.errors import Missing

Rules = Kitchen | Court


class Rival(NamedTuple):
    rules: Rules
    # Its place on the path that pages suggest, which alternates the games.
    step: int
    name: object
    lesson: str
    # At court it hints at the kind of habit, and never at the habit that was drawn.
    introduction: object
    lines: dict[Cue, object]

    @property
    def code(self) -> str:
        return self.rules.code

    @property
    def is_at_court(self) -> bool:
        return isinstance(self.rules, Court)


_AT_COURT: dict[Cue, object] = {
    Cue.GOES_ON: _("Not yet."),
    Cue.FEW_LEFT: _("Few cards left now."),
}

_ENTRIES = [
    Rival(
        Kitchen("apprentice", range(11, 16), apprentice),
        1,
        _("The Apprentice"),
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
    Rival(
        Kitchen("cook", range(16, 31), faultless),
        3,
        _("The Cook"),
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
    Rival(
        Kitchen("chef", range(11, 21), faultless, has_menus=True),
        6,
        _("The Chef"),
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
    Rival(
        Court("guard", 10_000, (FAVOURITE,), Fraction(8, 10)),
        2,
        _("The Guard"),
        "mixing",
        _("I keep regular hours. My king has a favourite round, and he seldom misses it."),
        _AT_COURT
        | {
            Cue.START: _("Halt! Who plays there?"),
            Cue.WON: _("Move along, please."),
            Cue.WAS_TOPPLED: _("On my watch!"),
        },
    ),
    Rival(
        Court("jester", 50_000, (AFTER_KING,), Fraction(8, 10)),
        4,
        _("The Jester"),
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
    Rival(
        Court("mimic", 250_000, (AFTER_END,), Fraction(8, 10)),
        5,
        _("The Mimic"),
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
    Rival(
        Court("king", 1_000_000, (FAVOURITE, AFTER_KING, AFTER_END), Fraction(7, 10)),
        7,
        _("The King"),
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
RIVALS = {rival.code: rival for rival in _ENTRIES}


def rules_of(code: str) -> Rules:
    if code not in RIVALS:
        raise Missing("no_such_rival")
    return RIVALS[code].rules


def at_court(code: str) -> Court:
    rules = rules_of(code)
    assert isinstance(rules, Court)
    return rules
