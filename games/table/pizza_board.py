"""The drawing of a pile, and the steps by which it got there."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from games import hooks
from games.messages import narrate
from games.models import Mode, Opponent
from games.queries.matches import MatchView, seats_by_move
from games.queries.seats import SeatView
from games.rules import solver
from games.rules.bots import STRATEGIES
from games.rules.pizza import SKIP, Pizza, deal
from games.table.rivalry import Ratings, ShownRating

CELL, AISLE = 100, 24
# A bite, the computer's reply, the skip and the poison. timing.css times this many.
MOST_BEATS = 4


@dataclass(frozen=True)
class Slot:
    x: int
    y: int
    poisoned: bool
    # "eaten", "going beat-N" for one about to vanish, "next-N" for the Nth from the top, or "".
    css: str


@dataclass(frozen=True)
class Pile:
    view_box: str
    slots: list[Slot]
    row_totals: list[tuple[int, int, int]]

    # Equal piles are mostly one object, and so are drawn once.
    __hash__ = object.__hash__


@dataclass(frozen=True)
class Beat:
    """One step of the pizza table's animation. Each shows for a moment, and the last stays."""

    left: int
    text: str
    # "bite", "skip" or "poison", as sounds.js names them, or "none".
    sound: str


class Hint(NamedTuple):
    withheld: bool
    bites: tuple[int, ...]


@dataclass(frozen=True)
class PizzaBoard:
    theme = "pizzeria"
    board_template = "table/_pizza_board.html"
    table_template = "table/_pizza_table.html"
    lessons_template = "review/_pizza_lessons.html"

    view: MatchView
    occupants: tuple[tuple[SeatView, ShownRating | None], ...]
    game: Pizza
    pile: Pile
    beats: list[Beat]
    log: list[str]
    seen: int
    news: list[str]

    @property
    def mover(self) -> int | None:
        return self.game.mover if self.view.active or self.seen < len(self.view.moves) else None

    @property
    def position(self) -> str:
        """How things stand, for a screen reader."""
        left = ngettext("%(left)s pizza left", "%(left)s pizzas left", self.game.left)
        return left % {"left": self.game.left} + "." if self.view.active else ""

    @property
    def beat_perfect(self) -> bool:
        view = self.view
        won = view.mode == Mode.COMPUTER and view.winner is not None and view.winner == view.seat
        return won and any(seat.bot == Opponent.PERFECT for seat in view.seats)

    @property
    def has_pad(self) -> bool:
        view = self.view
        return view.seat is not None and (view.mode == Mode.PRACTICE or view.venue.has_pad)

    @property
    def hint(self) -> Hint | None:
        if self.view.mode != Mode.PRACTICE or not self.view.legal:
            return None
        withheld = hooks.is_withheld(self.game.menu, self.view.viewer_id)
        return Hint(withheld, () if withheld else solver.winning_bites(self.game))


def board(view: MatchView, ratings: Ratings, *, step: int | None, since: int | None) -> PizzaBoard:
    """Builds the board after `step` moves. Those after `since` are new, and are animated."""
    assert isinstance(view.state, Pizza)
    bites = [int(move.action) for move in view.moves[:step]]
    games = list(
        accumulate(bites, _play, initial=deal(view.pile, view.state.max_bite, view.state.menu))
    )
    language, sitters = get_language(), seats_by_move(view)
    log = [
        _narrate(language, game, bite, playing[game.mover])
        for game, bite, playing in zip(games, bites, sitters, strict=False)
    ]
    story = [sitters[0][0].tell(_("You start."), _("%(name)s starts.")), *log]
    sounds = ["none", *(_sound(bite, after) for bite, after in zip(bites, games[1:], strict=True))]
    seen = len(bites)
    since = seen if since is None else min(max(since, seen - MOST_BEATS), seen)
    # Before the computer's opening bite, let the player see the whole pile.
    first = since if since == seen or view.seats[since % 2].bot in STRATEGIES else since + 1
    shown = games[first:]
    return PizzaBoard(
        view=view,
        occupants=tuple(zip(sitters[seen], ratings, strict=True)),
        game=games[-1],
        pile=draw_pile(view.pile, games[-1], [games[since].left, *(g.left for g in shown)]),
        beats=[Beat(games[i].left, story[i], sounds[i]) for i in range(first, seen + 1)],
        log=log,
        seen=seen,
        news=log[since:],
    )


_play = lru_cache(maxsize=4096)(Pizza.play)


@lru_cache(maxsize=4096)
def _narrate(language: str, before: Pizza, bite: int, seat: SeatView) -> str:
    """Puts a bite into words. It is cached because each new move redraws the whole log."""
    return narrate(before, bite, None if seat.is_you else seat.name)


def _sound(bite: int, after: Pizza) -> str:
    return "skip" if bite == SKIP else "poison" if after.over else "bite"


def draw_pile(size: int, game: Pizza, left_by_beat: list[int] | None = None) -> Pile:
    """Lays out a pile in rows of five or ten, from the poison up.

    `left_by_beat` has the pizzas left before the animation, and then at each of its beats.
    """
    return _pile(size, game.left, game.max_bite, tuple(left_by_beat or [game.left]))


@lru_cache(maxsize=1024)
def _pile(size: int, left: int, max_bite: int, left_by_beat: tuple[int, ...]) -> Pile:
    columns = 5 if size <= 30 else 10
    rows = -(-size // columns)
    width = columns * CELL + (AISLE if columns > 5 else 0)
    slots = []
    for index in range(size):
        row, column = divmod(index, columns)
        x = column * CELL + (AISLE if column >= 5 else 0)
        css = _slot_css(index + 1, left, max_bite, left_by_beat)
        slots.append(Slot(x, (rows - 1 - row) * CELL, index == 0, css))
    totals = [
        (width + 8, (rows - 1 - row) * CELL + 60, (row + 1) * columns)
        for row in range(size // columns)
    ]
    return Pile(f"-24 -6 {width + 84} {rows * CELL + 12}", slots, totals)


def _slot_css(place: int, left: int, max_bite: int, left_by_beat: tuple[int, ...]) -> str:
    if place <= left:
        depth = left - place + 1
        return f"next-{depth}" if depth <= max_bite else ""
    if place > left_by_beat[0]:
        return "eaten"
    beat = next(index for index, then in enumerate(left_by_beat[1:]) if then < place)
    return f"going beat-{beat}"
