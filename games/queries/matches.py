"""A match as one viewer may see it."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from games.database.snapshot import snapshot
from games.models import Ending, Match, Status
from games.models.codes import Format
from games.models.history import games_of
from games.models.record import Record, Step
from games.models.venues import Setting, Venue
from games.queries.seats import SeatView, seat_views
from games.rules import fairness, review, tells
from games.rules.errors import Conflict, GameError, Illegal
from games.rules.king_and_slave import KingAndSlave
from games.rules.pizza import Pizza, deal


@dataclass(frozen=True)
class SeriesView:
    id: str
    status: str
    winner: int | None
    # Each game's id and winner.
    games: list[tuple[str, int | None]]


@dataclass(frozen=True)
class _AsStored:
    """The fields of a `Match` that any viewer may see."""

    game: str
    mode: str
    status: str
    version: int
    ending: str
    winner: int | None
    rated: bool
    rating_capped: bool
    seconds_per_move: int
    deadline: datetime | None
    created_at: datetime
    pile: int
    inherited_moves: int
    number: int
    left_by: int | None
    missed_by: int | None
    pile_chosen: bool
    starter_chosen: bool
    origin_id: int | None
    on_pages: bool


@dataclass(frozen=True)
class MatchView(_AsStored):
    id: str
    seat: int | None
    # The venue counts a seat as the viewer's. A room no longer does once they are out of it.
    holds_seat: bool
    seats: list[SeatView]
    viewer_id: int | None
    awaited: list[int]
    state: Pizza | KingAndSlave
    legal: list[int | str]
    # Revealed moves, and the viewer's own waiting card.
    moves: list[Step]
    # The viewer was dealt in unasked, and has yet to see the table.
    on_the_way: bool
    can_undo: bool
    awaits_first_moves: bool
    series: SeriesView | None
    stake: int
    payout: int
    next: str | None
    commitment: str | None
    reveal: str | None
    reading: tells.Reading | None
    void_reason: str
    format: Format
    venue: Venue

    @property
    def active(self) -> bool:
        return self.status == Status.ACTIVE

    @cached_property
    def setting(self) -> Setting | None:
        is_out = self.venue.plays_in_rounds and self.seat is not None and not self.holds_seat
        return self.venue.setting(game=self.game, over=self.reviewable and not is_out)

    @property
    def winner_name(self) -> str:
        return "" if self.winner is None else self.seats[self.winner].name

    @property
    def is_duel(self) -> bool:
        return self.format == Format.DUEL

    @property
    def dealt_to_viewer(self) -> bool:
        """Whether a seat was dealt to this very player."""
        # In a room the viewer may hold a seat dealt to another device, and gets no notices of it.
        return any(seat.player_id == self.viewer_id for seat in self.seats)

    @property
    def reviewable(self) -> bool:
        """Whether it may be reviewed yet. A pair's games share a deal, so both must be over."""
        pair = self.series if self.format == Format.PAIR else None
        return not (self.active or (pair and pair.status == Status.ACTIVE))

    @property
    def counts_for_rating(self) -> bool:
        """Whether it is rated and not aborted. `rated` stays true if it or its duel aborts."""
        whole = self.series.status if self.series else self.status
        return self.rated and whole != Status.ABORTED


def load(code: str, viewer_id: int | None) -> MatchView:
    with snapshot():
        record = Record.find(code)
        record.admit(viewer_id)
        return project(record, viewer_id)


def project(record: Record, viewer_id: int | None, games: list[Any] | None = None) -> MatchView:
    """Builds one viewer's view of a match. Pass its series' `games` if they are already read."""
    match, seat = record.match, record.seat_of(viewer_id)
    holds_seat = record.seat_held(viewer_id) is not None
    revealed, over = set(record.revealed()), not match.active
    series = _series(games or games_of(match.series_id)) if match.series_id else None
    deals_itself = record.format in (Format.PAIR, Format.DUEL)
    later = series.games[match.number :] if series and deals_itself else []
    knows_why = match.ending == Ending.VOIDED and seat is not None
    return MatchView(
        **{name: getattr(match, name) for name in _AsStored.__annotations__},
        id=match.code,
        seat=seat,
        holds_seat=holds_seat,
        seats=seat_views(match, record.seats, viewer_id, seat, holds_seat=holds_seat),
        viewer_id=viewer_id,
        awaited=record.awaited(),
        state=record.state(),
        legal=record.legal(seat),
        moves=sorted(step for step in record.steps if step in revealed or step.seat == seat),
        on_the_way=seat is not None and not over and record.is_on_the_way(seat),
        can_undo=seat is not None and record.undoable_turn(seat) is not None,
        awaits_first_moves=record.awaits_first_moves(),
        series=series,
        stake=record.seats[0].stake,
        payout=record.seats[0].payout,
        next=later[0][0] if later and over else None,
        commitment=fairness.commitment(match.secret) if match.secret else None,
        reveal=match.secret if over and match.secret else None,
        # What the Reader noticed is the player's own business, like their tells.
        reading=_reading(match) if over and seat == 0 else None,
        void_reason=match.voiding.reason if knows_why else "",
        format=record.format,
        venue=record.venue,
    )


def judgements(view: MatchView) -> list[review.Judgement]:
    if view.active:
        raise Conflict("not_finished")
    if not isinstance(view.state, Pizza):
        raise Illegal("not_pizza")
    if not view.reviewable:
        raise Conflict("pair_not_over")
    view.venue.check_reviewable(view.id)
    dealt = deal(view.pile, view.state.max_bite, view.state.menu)
    return review.judge(dealt, (int(move.action) for move in view.moves))


def _series(games: list[Any]) -> SeriesView:
    code, status, winner = games[0][-3:]
    return SeriesView(code, status, winner, [(game[0], game[1]) for game in games])


def _reading(match: Match) -> tells.Reading | None:
    if match.reader_chance is None:
        return None
    special_round = fairness.sealed_round(match.secret)
    return tells.Reading(special_round, match.reader_chance, match.reader_games)


def seats_by_move(view: MatchView) -> list[list[SeatView]]:
    """Lists who sat where at each move, and once more for the position after the last.

    A practice game copies its first moves from another, whose players this viewer may not know.
    """
    seats = [view.seats] * (len(view.moves) + 1)
    if copied := view.inherited_moves:
        seats[:copied] = [[SeatView(0, _("Player A")), SeatView(1, _("Player B"))]] * copied
        with suppress(GameError, Match.DoesNotExist):
            origin = load(Match.objects.get(pk=view.origin_id or 0).code, view.viewer_id)
            # Names stay hidden otherwise, as a host may replay a pupil's mistake to the class.
            if origin.venue.is_public or origin.seat is not None:
                seats[:copied] = seats_by_move(origin)[:copied]
    return seats
