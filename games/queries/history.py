"""A player's own games, as the lines of a list."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from django.db.models import Case, Q, QuerySet, When

from accounts.search import among, fits
from games.models import Match, Move, Player, Seat, Series, venues
from games.models.characters import CHARACTERS
from games.models.codes import Format, Game, Mode, Opponent, Result, Status
from games.models.history import OF_A_GAME
from games.models.live import LIVE_CLOCK
from games.models.players import with_names
from games.models.record import Record, Step
from games.queries.matches import MatchView, project
from games.queries.seats import SeatView, computer, shown_name
from games.rules.duel import result_for

PAGE_SIZE = 20
IN_A_SESSION = Q(match__series__kind=Series.Kind.SESSION)
IN_A_TRIAL = Q(match__series__kind=Series.Kind.TRIAL)
_IS_OPEN = Q(result=Result.OPEN)
GOES_ON = _IS_OPEN | ((IN_A_SESSION | IN_A_TRIAL) & Q(match__series__status=Status.ACTIVE))


@dataclass(frozen=True)
class Line:
    """One game in a list, from one player's side. The last game stands for its pair or duel."""

    match: MatchView
    own: SeatView
    rival: SeatView
    result: str
    gain: int
    # Where the line stands for a whole session or trial: each game's id, result and gain.
    bets: tuple[tuple[str, str, int], ...] = ()

    @property
    def total(self) -> int:
        return sum(gain for _code, _result, gain in self.bets)

    @property
    def is_void(self) -> bool:
        """Whether its whole session or trial was voided. Only voiding aborts a bet."""
        return all(result == Result.ABORTED for _code, result, _gain in self.bets)

    @property
    def my_move(self) -> bool:
        return self.own.index in self.match.awaited or (self.match.active and bool(self.rival.bot))

    @property
    def is_slow(self) -> bool:
        return self.match.seconds_per_move > LIVE_CLOCK

    @property
    def whole_result(self) -> str:
        whole, is_trial = self.match.series, self.match.format == Format.TRIAL
        if whole and is_trial and whole.status == Status.FINISHED:
            return Result.LOST if whole.winner is None else Result.WON
        if whole and is_trial:
            return Result.OPEN if whole.status == Status.ACTIVE else Result.ABORTED
        is_decided = whole is not None and whole.status == Status.FINISHED
        return result_for(self.own.index, whole.winner) if whole and is_decided else self.result

    @property
    def games(self) -> list[tuple[str, str]]:
        """The id and the result of each game of a pair or a duel."""
        if self.match.series is None or self.match.stake:
            return []
        # The two change seats within a pair.
        seat = 1 - self.own.index if self.match.format == Format.PAIR else self.own.index
        earlier = [
            (code, Result.ABORTED if winner is None else result_for(seat, winner))
            for code, winner in self.match.series.games[:-1]
        ]
        return [*earlier, (self.match.id, self.result)]

    @property
    def score(self) -> str:
        results = [game[1] for game in self.bets or self.games]
        return f"{results.count(Result.WON)}–{results.count(Result.LOST)}"


class Begun(NamedTuple):
    """A session or a trial that has no game yet, and so no `Line`."""

    series: Series
    rival: SeatView

    @property
    def game(self) -> str:
        return Game.KING_AND_SLAVE if self.series.cards else Game.PIZZA


def just_begun(player_id: int) -> list[Begun]:
    waiting = Series.objects.filter(player=player_id, status=Status.ACTIVE, matches=None)
    return [
        Begun(series, computer(venues.rival_in(series) or Opponent.DEALER))
        for series in waiting.order_by("-pk")
    ]


def seats_of(player_id: int, first: Q = _IS_OPEN) -> QuerySet[Seat]:
    """Returns the player's seats, newest first, with those that match `first` at the top."""
    open_first = Case(When(first, then=0), default=1)
    own = Q(player=player_id)
    held = venues.seats_held(player_id).exclude(own)
    if dealt_to_others := list(held.values_list("pk", flat=True)):
        own |= Q(pk__in=dealt_to_others)
    return Seat.objects.filter(own).order_by(open_first, "-pk")


def showing_name(seats: QuerySet[Seat], term: str, viewer_id: int) -> QuerySet[Seat]:
    """Keeps the seats whose rival's name fits `term`. On one screen, either name may fit."""
    # These are separate queries: as subqueries, PostgreSQL may take minutes without statistics.
    own = dict(seats.values_list("pk", "match"))
    at_the_table = Seat.objects.filter(match__in=among(own.values()))
    rows = at_the_table.values_list("pk", "match", "match__mode", "player", "bot", "name")
    shown = [row[1:] for row in rows if row[0] not in own or row[2] == Mode.HOTSEAT]
    seated = Player.objects.filter(pk__in=at_the_table.values("player"))
    players = with_names(seated, "user").in_bulk()
    held = set(venues.seats_held(viewer_id).values_list("match", flat=True))

    @cache
    def is_wanted(holds_seat: bool, mode: str, player_id: int, bot: str, name: str) -> bool:
        seat = Seat(player=(player := players.get(player_id)), bot=bot, name=name)
        names = [shown_name(seat, mode, viewer_id, True, holds_seat)]
        if bot in CHARACTERS:
            names.append(str(seat))
        elif player and player.user and player.active and not name:
            # A guest is shown as "Zoe (guest)", and is known as Zoe.
            names.append(player.user.nickname)
        return any(fits(term, each) for each in names)

    return seats.filter(match__in=among(pk for pk, *seat in shown if is_wanted(pk in held, *seat)))


def lines(seats: Iterable[Seat], viewer_id: int) -> list[Line]:
    listed, records = list(seats), dict[int, Record]()
    ids = [seat.match_id for seat in listed]
    both = with_names(Seat.objects.filter(match__in=ids), "player__user").select_related("match")
    for seat in both.order_by("match", "index"):
        records.setdefault(seat.match_id, Record(seat.match, [], [])).seats.append(seat)
    moves = Move.objects.filter(match__in=ids).order_by("match", "turn", "seat")
    for match_id, turn, mover, action in moves.values_list("match", "turn", "seat", "action"):
        records[match_id].steps.append(Step(turn, mover, action))
    related, games = Match.objects.filter(series__matches__in=ids), defaultdict(list)
    for match_id, *game in related.order_by("number").values_list("series__matches", *OF_A_GAME):
        games[match_id].append(game)
    views = [project(records[pk], viewer_id, games[pk]) for pk in ids]
    return [
        Line(view, view.seats[seat.index], view.seats[1 - seat.index], seat.result, seat.gain)
        for seat, view in zip(listed, views, strict=True)
    ]


def with_sessions(found: list[Line]) -> list[Line]:
    """Makes each line of a session's or a trial's game stand for the whole of it."""
    sessions = {
        line.match.id: line.match.series.id
        for line in found
        if line.match.series and line.match.format in (Format.SESSION, Format.TRIAL)
    }
    seats = Seat.objects.filter(match__series__code__in=sessions.values(), bot="")
    bets = defaultdict(list)
    for seat in seats.select_related("match__series").order_by("match__number"):
        assert seat.match.series
        gain = 0 if seat.result == Result.OPEN else seat.gain
        bets[seat.match.series.code].append((seat.match.code, seat.result, gain))
    return [replace(line, bets=tuple(bets[sessions.get(line.match.id, "")])) for line in found]


def open_games(player_id: int) -> list[Line]:
    """Lists unfinished games. Those awaiting the player come first, and people before computers."""
    seats = Seat.objects.filter(player=player_id, result=Result.OPEN).order_by("-pk")
    found = lines(seats, player_id)
    return sorted(found, key=lambda line: (not line.my_move, bool(line.rival.bot)))
