"""The drawing of a pile: where each pizza lies, and what is drawn on it."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.rules import marks
from games.rules.marks import SKULL, Marks
from games.rules.pizza import Pizza

CELL, AISLE = 100, 24
_TOTALS_WIDTH = 44
# Six rows of seven are as many pizzas as a finger can tell apart on a small phone.
_ROWS_AT_HAND, _COLUMNS_AT_HAND = 6, 7


class Landing(NamedTuple):
    """A bite from the chosen pizza. `is_good` is None while the player is to judge that."""

    bite: int
    is_good: bool | None = None


@dataclass(frozen=True)
class Slot:
    place: int
    x: int
    y: int
    # "eaten", "going beat-N" for one about to vanish, "next-N" for the Nth from the top, or "".
    css: str
    mark: str = ""
    is_chosen: bool = False
    landing: Landing | None = None
    # How far from here it lay before the pile was laid in other rows.
    slid: tuple[int, int] | None = None


@dataclass(frozen=True)
class Pile:
    view_box: str
    slots: list[Slot]
    row_totals: list[tuple[int, int, int]]
    is_marked: bool = False

    # Equal piles are mostly one object, and so are drawn once.
    __hash__ = object.__hash__

    @property
    def scrolls(self) -> bool:
        return len(self.slots) > _ROWS_AT_HAND * _COLUMNS_AT_HAND

    @property
    def in_words(self) -> str:
        """Lists the marks and the landings, for a screen reader."""
        words = [_in_words(slot) for slot in self.slots if slot.mark or slot.landing]
        return " ".join([_("Pizzas are counted from the poison."), *words])


def draw_pile(
    size: int, game: Pizza, left_by_beat: list[int] | None = None, *, columns: int = 0
) -> Pile:
    """Lays out a pile from the poison up, in rows of five or ten unless `columns` says otherwise.

    `left_by_beat` has the pizzas left before the animation, and then at each of its beats.
    """
    return _pile(size, game.left, game.max_bite, tuple(left_by_beat or [game.left]), columns)


def columns_for_marking(size: int) -> int:
    """Picks the rows in which a pile's pizzas are largest on a phone."""
    return 5 if size <= 25 else _COLUMNS_AT_HAND


@lru_cache(maxsize=256)
def marked(pile: Pile, shown: Marks, chosen: int = 0, landings: tuple[Landing, ...] = ()) -> Pile:
    """Adds marks to a pile, a ring to its `chosen` pizza, and a tag where each bite lands."""
    tags = {chosen - landing.bite: landing for landing in landings}
    slots = [
        replace(
            slot,
            mark=marks.on(shown, slot.place),
            is_chosen=slot.place == chosen,
            landing=tags.get(slot.place),
        )
        for slot in pile.slots
    ]
    return replace(pile, slots=slots, is_marked=True)


def slid(pile: Pile, before: Pile) -> Pile:
    """Makes each pizza slide in from where it lay in `before`."""
    pairs = zip(pile.slots, before.slots, strict=True)
    return replace(pile, slots=[replace(a, slid=(b.x - a.x, b.y - a.y)) for a, b in pairs])


@lru_cache(maxsize=1024)
def _pile(size: int, left: int, max_bite: int, left_by_beat: tuple[int, ...], asked: int) -> Pile:
    columns = asked or (5 if size <= 30 else 10)
    aisle, margin = (0, 0) if asked else (AISLE if columns > 5 else 0, 24)
    rows, width = -(-size // columns), columns * CELL + aisle
    slots = []
    for index in range(size):
        row, column = divmod(index, columns)
        x, y = column * CELL + aisle * (column >= 5), (rows - 1 - row) * CELL
        slots.append(Slot(index + 1, x, y, _slot_css(index + 1, left, max_bite, left_by_beat)))
    totals = [
        (width + 8, (rows - 1 - row) * CELL + 60, (row + 1) * columns)
        for row in range(size // columns)
    ]
    view_box = f"{-margin} -6 {width + _TOTALS_WIDTH + 2 * margin} {rows * CELL + 12}"
    return Pile(view_box, slots, totals)


def _slot_css(place: int, left: int, max_bite: int, left_by_beat: tuple[int, ...]) -> str:
    if place <= left:
        depth = left - place + 1
        return f"next-{depth}" if depth <= max_bite else ""
    if place > left_by_beat[0]:
        return "eaten"
    beat = next(index for index, then in enumerate(left_by_beat[1:]) if then < place)
    return f"going beat-{beat}"


def _in_words(slot: Slot) -> str:
    name = _("skull") if slot.mark == SKULL else slot.mark or _("no mark")
    if slot.landing is None:
        return _("Pizza %(place)s: %(mark)s.") % {"place": slot.place, "mark": name}
    facts = {"bite": slot.landing.bite, "place": slot.place, "mark": name}
    return _("Eating %(bite)s lands on pizza %(place)s: %(mark)s.") % facts
