"""Picks the mood and words of the computer's character. Hidden cards never affect them."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.models import Ending
from games.models.characters import CHARACTERS, Cue
from games.queries.matches import MatchView
from games.rules.king_and_slave import KING, SLAVE, KingAndSlave
from games.rules.pizza import Pizza

_FEW_PIZZAS, _FEW_CARDS = 6, 2
_MOODS = {
    Cue.WON: "glad",
    Cue.TOPPLED_THE_KING: "glad",
    Cue.LOST: "sad",
    Cue.WAS_TOPPLED: "shocked",
}


class Reaction(NamedTuple):
    seat: int
    face: str
    mood: str
    line: str


def reaction(view: MatchView, game: Pizza | KingAndSlave) -> Reaction | None:
    """Picks the computer's reaction to `game`, which in a review may be an earlier position."""
    seat = next((each for each in view.seats if each.face), None)
    if seat is None:
        return None
    if view.ending == Ending.VOIDED:
        return Reaction(seat.index, seat.face, "calm", _("That one does not count."))
    if not (view.active or view.state.over):
        return Reaction(seat.index, seat.face, "calm", _("We never finished that one."))
    cue = _at_the_end(game, seat.index) if game.over else _on_the_way(game, seat.index)
    mood = "poisoned" if cue == Cue.LOST and isinstance(game, Pizza) else _MOODS.get(cue, "calm")
    return Reaction(seat.index, seat.face, mood, str(CHARACTERS[seat.bot].lines[cue]))


def is_upset(game: Pizza | KingAndSlave) -> bool:
    """Whether the slave has beaten the king."""
    return isinstance(game, KingAndSlave) and game.over and set(game.rounds[-1]) == {KING, SLAVE}


def _at_the_end(game: Pizza | KingAndSlave, seat: int) -> Cue:
    if game.winner == seat:
        return Cue.TOPPLED_THE_KING if is_upset(game) else Cue.WON
    return Cue.WAS_TOPPLED if is_upset(game) else Cue.LOST


def _on_the_way(game: Pizza | KingAndSlave, seat: int) -> Cue:
    if isinstance(game, Pizza):
        # When the computer has the first seat, it has bitten before the player arrives.
        has_begun, few_left = game.turn > 2 - seat, game.left <= _FEW_PIZZAS
    else:
        has_begun, few_left = bool(game.rounds), game.cards - len(game.rounds) <= _FEW_CARDS
    return Cue.START if not has_begun else Cue.FEW_LEFT if few_left else Cue.GOES_ON
