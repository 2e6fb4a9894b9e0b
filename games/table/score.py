"""How a duel, a pair or a trial stands, around one of its games."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.models import Game
from games.models.codes import Format
from games.queries.matches import MatchView
from games.rules.duel import MOST_PAIRS

# A name, and whether each game was won. None for one that is still to come.
Row = tuple[str, tuple[bool | None, ...]]


@dataclass(frozen=True)
class Score:
    # The viewer's first.
    wins: list[int]
    this_pair: str


@dataclass(frozen=True)
class Duel:
    # As this game began, which is what the table shows while its cards turn.
    before: Score
    now: Score
    # The viewer's first.
    rows: tuple[Row, ...]
    at_stake: str

    @property
    def names(self) -> list[str]:
        return [name for name, _results in self.rows]


def duel(view: MatchView, games: list[tuple[str, int | None]]) -> Duel:
    near = view.seat or 0
    decided = [winner for _code, winner in games[: view.number] if winner is not None]
    is_seated = view.seat is not None
    return Duel(
        before=_score(view, decided[: view.number - 1], goes_on=True),
        now=_score(view, decided, goes_on=bool(view.active or view.next)),
        rows=tuple(_row(view, games, seat) for seat in (near, 1 - near)),
        at_stake=_at_stake(_leader(decided), near) if view.active and is_seated else "",
    )


def _score(view: MatchView, winners: list[int], *, goes_on: bool) -> Score:
    near, leader = view.seat or 0, _leader(winners)
    wins = [winners.count(seat) for seat in (near, 1 - near)]
    if not goes_on:
        return Score(wins, "–")
    if leader is None:
        return Score(wins, _("level"))
    return Score(wins, view.seats[leader].tell(_("You lead"), _("%(name)s leads")))


def _leader(winners: list[int]) -> int | None:
    """Returns the winner of a pair's first game until the second is over, or else None."""
    return winners[-1] if len(winners) % 2 else None


def series_note(view: MatchView) -> str:
    if games := view.venue.games_in_a_trial:
        return _("Game %(number)s of %(games)s") % {"number": view.number, "games": games}
    is_pair = view.format == Format.PAIR
    return _pair_note(view, view.series.games[0][1]) if view.series and is_pair else ""


def _pair_note(view: MatchView, first_winner: int | None) -> str:
    if view.number == 1:
        return _("Game 1 of 2, on the same pile") if view.game == Game.PIZZA else _("Game 1 of 2")
    if first_winner is None:
        return ""
    # The players have changed seats since the first game.
    return view.seats[1 - first_winner].tell(
        _("Game 2 of 2: you won the first"), _("Game 2 of 2: %(name)s won the first")
    )


def _row(view: MatchView, games: list[tuple[str, int | None]], seat: int) -> Row:
    won = [None if winner is None else winner == seat for _code, winner in games]
    return view.seats[seat].label, (*won, *[None] * (2 * MOST_PAIRS - len(won)))


def _at_stake(leader: int | None, seat: int) -> str:
    if leader is None:
        return _("Win this game and the next to take the duel.")
    if leader == seat:
        return _("Sides swapped. Win this game to take the duel.")
    return _("Sides swapped. Win this game to stay in the duel.")
