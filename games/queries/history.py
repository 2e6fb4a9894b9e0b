"""A player's own lists: their games and their statement."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Case, Q, QuerySet, When

from accounts.models import User
from accounts.search import fits, names_like
from games.models import LedgerEntry, Match, Move, Result, Seat, Series, Status, venues
from games.models.live import LIVE_CLOCK
from games.models.record import Record, Step
from games.queries.matches import MatchView, project
from games.queries.seats import SeatView, seat_views
from games.rules.duel import result_for

PAGE_SIZE = 20


@dataclass(frozen=True)
class Line:
    """One game in a list, from one player's side."""

    id: str
    game: str
    mode: str
    result: str
    own: SeatView
    rival: SeatView
    winner_name: str
    my_move: bool
    rated: bool
    number: int
    # "won", "lost", "drawn" or "aborted", once its duel or pair is over.
    # In a pair it holds for the last game alone.
    duel_result: str
    stake: int
    gain: int
    created_at: datetime
    in_pair: bool
    # Of a game whose moves may take over an hour.
    slow_deadline: datetime | None
    # What a room or the pizza of the day calls it.
    setting: str
    with_menu: bool
    series_over: bool


def seats_of(player_id: int) -> QuerySet[Seat]:
    """Unfinished games first, then the newest."""
    open_first = Case(When(result=Result.OPEN, then=0), default=1)
    own = Q(player=player_id)
    if dealt_to_others := list(
        venues.seats_held(player_id).exclude(own).values_list("pk", flat=True)
    ):
        own |= Q(pk__in=dealt_to_others)
    return Seat.objects.filter(own).order_by(open_first, "-pk")


def against_names_like(seats: QuerySet[Seat], term: str, viewer_id: int) -> QuerySet[Seat]:
    """By the name that the viewer is shown: an account's, a typed one, or a computer's."""
    at_the_table = Seat.objects.filter(match__in=seats.values("match"))
    accounts = venues.public() & Q(player__user__in=User.objects.filter(names_like(term)))
    shown = venues.public() | Q(name="") | Q(match__in=venues.seats_held(viewer_id).values("match"))
    named = shown & nameless_like(at_the_table, term)
    return _against(seats, at_the_table.filter(accounts | named))


def nameless_like(seats: QuerySet[Seat], term: str) -> Q:
    """Seats not shown by an account. Their names are few, and databases fold only ASCII."""
    own_names = seats.filter(Q(player=None) | (~Q(name="") & ~venues.public()))
    names = own_names.order_by().values_list("bot", "name").distinct()
    found = [(bot, name) for bot, name in names if fits(term, str(Seat(bot=bot, name=name)))]
    return Q(name__in=[name for _bot, name in found if name]) | Q(
        name="", bot__in=[bot for bot, name in found if not name]
    )


def _against(seats: QuerySet[Seat], rivals: QuerySet[Seat]) -> QuerySet[Seat]:
    other_seat = Q(index=0, match__in=rivals.filter(index=1).values("match"))
    return seats.filter(other_seat | Q(index=1, match__in=rivals.filter(index=0).values("match")))


def lines(seats: Iterable[Seat], viewer_id: int) -> list[Line]:
    listed = list(seats)
    tables = _tables(seat.match_id for seat in listed)
    held = set(
        venues.seats_held(viewer_id).filter(match__in=tables).values_list("match", flat=True)
    )
    shown = {
        pk: seat_views(match, both, viewer_id, holds_seat=pk in held)
        for pk, (match, both) in tables.items()
    }
    return [_line(tables[seat.match_id][0], seat, shown[seat.match_id]) for seat in listed]


def views(seats: Iterable[Seat], viewer_id: int) -> list[MatchView]:
    own = list(seats)
    tables = _tables(seat.match_id for seat in own)
    records = {pk: Record(match, both, []) for pk, (match, both) in tables.items()}
    moves = Move.objects.filter(match__in=records).order_by("match", "turn", "seat")
    for match_id, *step in moves.values_list("match", "turn", "seat", "action"):
        records[match_id].steps.append(Step(*step))  # type: ignore[arg-type]
    return [project(records[seat.match_id], viewer_id) for seat in own]


def open_games(player_id: int) -> list[Line]:
    """Games where a person is waiting come first."""
    found = lines(
        Seat.objects.filter(player=player_id, result=Result.OPEN).order_by("-pk"), player_id
    )
    return sorted(found, key=lambda line: (not line.my_move, bool(line.rival.bot)))


def statement(player_id: int) -> QuerySet[LedgerEntry]:
    return (
        LedgerEntry.objects.filter(player=player_id).select_related("seat__match").order_by("-pk")
    )


def balance_history(player_id: int, most: int = 200) -> list[tuple[datetime, int]]:
    return list(statement(player_id).values_list("created_at", "balance_after")[:most])[::-1]


def _tables(match_ids: Iterable[int]) -> dict[int, tuple[Match, list[Seat]]]:
    tables: dict[int, tuple[Match, list[Seat]]] = {}
    seats = Seat.objects.filter(match__in=list(match_ids)).select_related(
        "match__series", "player__user"
    )
    for seat in seats.order_by("match", "index"):
        tables.setdefault(seat.match_id, (seat.match, []))[1].append(seat)
    return tables


def _line(match: Match, own: Seat, seats: list[SeatView]) -> Line:
    index, rival = own.index, seats[1 - own.index]
    setting = venues.of(match.venue).setting(game=match.game, over=False)
    return Line(
        id=match.code,
        game=match.game,
        mode=match.mode,
        result=own.result,
        own=seats[index],
        rival=rival,
        winner_name="" if match.winner is None else seats[match.winner].name,
        my_move=match.active and (bool(rival.bot) or match.to_move in (index, Match.BOTH)),
        rated=match.rated and (match.series or match).status != Status.ABORTED,
        number=match.number,
        duel_result="" if own.stake else _duel_result(match.series, index),
        stake=own.stake,
        gain=own.gain,
        created_at=match.created_at,
        slow_deadline=match.deadline if match.seconds_per_move > LIVE_CLOCK else None,
        in_pair=match.series is not None and match.series.kind == Series.Kind.PAIR,
        setting=setting.name if setting else "",
        with_menu=bool(match.menu),
        series_over=match.series is None or match.series.status != Status.ACTIVE,
    )


def _duel_result(duel: Series | None, seat: int) -> str:
    if duel is None or duel.status == Status.ACTIVE:
        return ""
    return "aborted" if duel.status == Status.ABORTED else result_for(seat, duel.winner)
