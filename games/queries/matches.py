"""A match as one viewer may see it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from games.database.prepared import prepared
from games.database.snapshot import snapshot
from games.models import Ending, Match, Mode, Series, Status
from games.models.codes import Format
from games.models.games import Step
from games.models.record import Record
from games.models.venues import Venue
from games.queries.seats import SeatView, seat_views
from games.rules import fairness, review, tells
from games.rules.errors import Conflict, Illegal
from games.rules.king_and_slave import KingAndSlave
from games.rules.pizza import Pizza, deal


@dataclass(frozen=True)
class SeriesView:
    pk: int
    id: str
    status: str
    winner: int | None


@dataclass(frozen=True)
class MatchView:
    id: str
    game: str
    mode: str
    status: str
    version: int
    ending: str
    winner: int | None
    seat: int | None
    seats: list[SeatView]
    viewer_id: int | None
    awaited: list[int]
    state: Pizza | KingAndSlave
    legal: list[int | str]
    # Revealed moves, and the viewer's own waiting card.
    moves: list[Step]
    rated: bool
    rating_capped: bool
    seconds_per_move: int
    deadline: datetime | None
    created_at: datetime
    pile: int
    inherited_moves: int
    can_undo: bool
    awaits_first_moves: bool
    series: SeriesView | None
    number: int
    stake: int
    payout: int
    next: str | None
    commitment: str | None
    reveal: str | None
    reading: tells.Reading | None
    void_reason: str
    left_by: int | None
    missed_by: int | None
    pile_chosen: bool
    starter_chosen: bool
    origin_pk: int | None
    format: Format
    on_pages: bool
    venue: Venue

    @property
    def active(self) -> bool:
        return self.status == Status.ACTIVE

    @property
    def is_duel(self) -> bool:
        return self.format == Format.DUEL

    @property
    def dealt_to_viewer(self) -> bool:
        """A seat in a room may be held from another device, whose player hears nothing of it."""
        return any(seat.player_id == self.viewer_id for seat in self.seats)

    @property
    def reviewable(self) -> bool:
        """The first game's review would give the second away: they have one deal."""
        pair_goes_on = (
            self.format == Format.PAIR and self.series and self.series.status == Status.ACTIVE
        )
        return not (self.active or pair_goes_on)

    @property
    def counts_for_rating(self) -> bool:
        """`rated` is what the game was dealt as, even if it or its duel was then aborted."""
        whole = self.series.status if self.series else self.status
        return self.rated and whole != Status.ABORTED


def load(code: str, viewer_id: int | None) -> MatchView:
    with snapshot():
        record = Record.find(code)
        record.admit(viewer_id)
        return project(record, viewer_id)


def project(record: Record, viewer_id: int | None) -> MatchView:
    match, seat, state = record.match, record.seat_of(viewer_id), record.state()
    holds_seat = record.seat_held(viewer_id) is not None
    revealed, over = set(record.revealed()), not match.active
    goes_on = over and record.is_part_of_a_result
    following = _numbered(match.series_id, match.number + 1) if goes_on else []
    return MatchView(
        id=match.code,
        game=match.game,
        mode=match.mode,
        status=match.status,
        version=match.version,
        ending=match.ending,
        winner=match.winner,
        seat=seat,
        seats=seat_views(match, record.seats, viewer_id, holds_seat=holds_seat),
        viewer_id=viewer_id,
        awaited=record.awaited(),
        state=state,
        legal=record.rules.legal(state, seat)
        if seat is not None and seat in record.awaited()
        else [],
        moves=sorted(step for step in record.steps if step in revealed or step.seat == seat),
        rated=match.rated,
        rating_capped=match.rating_capped,
        seconds_per_move=match.seconds_per_move,
        deadline=match.deadline,
        created_at=match.created_at,
        pile=match.pile,
        can_undo=_can_undo(record, seat),
        inherited_moves=match.inherited_moves,
        awaits_first_moves=record.awaits_first_moves(),
        series=_series_of(match),
        number=match.number,
        stake=record.seats[0].stake,
        payout=record.seats[0].payout,
        next=next(iter(following), None),
        commitment=fairness.commitment(match.secret) if match.secret else None,
        reveal=match.secret if over and match.secret else None,
        # What the Reader noticed is the player's own business, like their tells.
        reading=_reading(match) if over and seat == 0 else None,
        void_reason=match.voiding.reason
        if match.ending == Ending.VOIDED and seat is not None
        else "",
        left_by=match.left_by,
        missed_by=match.missed_by,
        pile_chosen=match.pile_chosen,
        starter_chosen=match.starter_chosen,
        origin_pk=match.origin_id,
        format=record.format,
        on_pages=match.on_pages,
        venue=record.venue,
    )


def judgements(view: MatchView) -> list[review.Judgement]:
    if view.active:
        raise Conflict("not_finished")
    if not isinstance(view.state, Pizza):
        raise Illegal("not_pizza")
    if not view.reviewable:
        raise Conflict("pair_not_over")
    return review.judge(
        deal(view.pile, view.state.max_bite, view.state.menu), (int(m.action) for m in view.moves)
    )


def _series_of(match: Match) -> SeriesView | None:
    if match.series_id is None:
        return None
    if Match.series.is_cached(match) and (series := match.series):
        return SeriesView(series.pk, series.code, series.status, series.winner)
    return SeriesView(*_series(match.series_id)[0])


@prepared
def _series(series_id: int) -> QuerySet[Series, Any]:
    return Series.objects.filter(pk=series_id).values_list("pk", "code", "status", "winner")


@prepared
def _numbered(series_id: int | None, number: int) -> QuerySet[Match, str]:
    return Match.objects.filter(series=series_id, number=number).values_list("code", flat=True)


def _reading(match: Match) -> tells.Reading | None:
    if match.reader_chance is None:
        return None
    return tells.Reading(
        fairness.sealed_round(match.secret), match.reader_chance, match.reader_games
    )


def _can_undo(record: Record, seat: int | None) -> bool:
    if record.match.mode != Mode.PRACTICE or record.match.status == Status.ABORTED:
        return False
    return seat is not None and record.last_choice(seat) is not None
