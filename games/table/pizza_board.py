"""The pizza table: its pile, and the steps by which it got there."""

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
from games.table.pile import Pile, columns_for_marking, draw_pile
from games.table.rivalry import Ratings, ShownRating

# A bite, the computer's reply, the skip and the poison. timing.css times this many.
MOST_BEATS = 4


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
    # The player can mark its pizzas.
    has_pad: bool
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
    def hint(self) -> Hint | None:
        if self.view.mode != Mode.PRACTICE or not self.view.legal:
            return None
        withheld = hooks.is_withheld(self.game.menu, self.view.viewer_id)
        return Hint(withheld, () if withheld else solver.winning_bites(self.game))


def board(view: MatchView, ratings: Ratings, *, step: int | None, since: int | None) -> PizzaBoard:
    """Builds the board after `step` moves. Those after `since` are new, and are animated."""
    assert isinstance(view.state, Pizza)
    bites = [int(move.action) for move in view.moves[:step]]
    dealt = deal(view.pile, view.state.max_bite, view.state.menu)
    games = list(accumulate(bites, _play, initial=dealt))
    language, sitters = get_language(), seats_by_move(view)
    log = [
        _narrate(language, game, bite, playing[game.mover])
        for game, bite, playing in zip(games, bites, sitters, strict=False)
    ]
    opening = sitters[0][0].tell(_("You start."), _("%(name)s starts."))
    story = [opening if view.active or view.moves else "", *log]
    sounds = ["none", *map(sound_of, bites, games[1:])]
    seen = len(bites)
    since = seen if since is None else min(max(since, seen - MOST_BEATS), seen)
    # Before the computer's opening bite, let the player see the whole pile.
    first = since if since == seen or view.seats[since % 2].bot in STRATEGIES else since + 1
    lefts = [games[since].left, *(game.left for game in games[first:])]
    is_own = view.seat is not None and step is None
    has_pad = is_own and (view.mode == Mode.PRACTICE or view.venue.has_pad)
    columns = columns_for_marking(view.pile) if has_pad else 0
    return PizzaBoard(
        view=view,
        occupants=tuple(zip(sitters[seen], ratings, strict=True)),
        game=games[-1],
        pile=draw_pile(view.pile, games[-1], lefts, columns=columns),
        has_pad=has_pad,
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


def sound_of(bite: int, after: Pizza) -> str:
    return "skip" if bite == SKIP else "poison" if after.over else "bite"
