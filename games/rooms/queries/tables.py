"""A round's tables, as anyone in the room may see them."""

from collections import defaultdict
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, Value, When
from django.utils import timezone

from games.database.prepared import prepared
from games.models import Contest, Match, Move, Seat, Status
from games.models.live import LONGEST_WAY_TO_A_TABLE
from games.rooms.models import Place, Room, Round
from games.rooms.rules.points import swapped

# A player counts as idle from this far into a turn, or from half of a shorter clock.
IDLE_SECONDS = 20


class Sitter(NamedTuple):
    # Null for the computer.
    member: str | None
    # Empty for the computer, and for a member who was removed or deactivated.
    nickname: str
    # Null for the computer, and until the first game is over.
    points: int | None
    to_move: bool


class RoomTable(NamedTuple):
    match: str
    sitters: tuple[Sitter, Sitter]
    active: bool
    game_number: int
    # Pizzas left, or cards in each hand.
    left: int
    cards: bool
    # In steps of five, so that the wall does not flicker.
    idle_seconds: int


class Latest(NamedTuple):
    round: Round
    # How many of its tables are still playing.
    playing: int

    @property
    def active(self) -> bool:
        return self.playing > 0


def latest(room: Room) -> Latest | None:
    played = _latest.first(room.pk)
    return Latest(played, len(set(_playing(played.pk)))) if played else None


def tables(played: Round) -> list[RoomTable]:
    """Lists a round's tables in the order of the deal. Call it inside a snapshot."""
    places: defaultdict[int, dict[int, Any]] = defaultdict(dict)
    for series, index, *place in _places(played.pk):
        places[series][index] = place
    used: defaultdict[int, int] = defaultdict(int)
    cards = played.contest == Contest.DUEL
    for match, amount in _moves_under_way(played.pk):
        used[match] += int(amount)
    now, found = timezone.now(), {}
    for pk, series, code, number, hand, to_move, deadline, missing in _games(played.pk):
        awaited = [to_move in (swapped(index, number), Match.BOTH) for index in (0, 1)]
        scored = number == 2 or to_move is None
        first, second = (_sitter(places[series].get(i), awaited[i], scored) for i in (0, 1))
        left = hand - used[pk] // 2 if cards else played.pile - used[pk]
        # The clock waits for a member who has not come, but the host should know at once.
        due = deadline - LONGEST_WAY_TO_A_TABLE if deadline and missing else deadline
        idle = _idle_seconds(played.seconds_per_move, due, now)
        found[series] = RoomTable(
            code, (first, second), to_move is not None, number, left, cards, idle
        )
    return [found[series] for series in sorted(found)]


def _sitter(place: Any, to_move: bool, scored: bool) -> Sitter:
    member, nickname, points = place or (None, "", None)
    return Sitter(member, nickname, points if scored else None, to_move and place is not None)


def _idle_seconds(clock: int, deadline: datetime | None, now: datetime) -> int:
    spent = clock - (deadline - now).total_seconds() if deadline else 0
    return int(spent // 5 * 5) if spent >= min(IDLE_SECONDS, max(clock / 2, 5)) else 0


def _of_round(round_id: int) -> QuerySet[Match]:
    return Match.objects.filter(series__in=Place.objects.filter(round=round_id).values("series"))


@prepared
def _latest(room_id: int) -> QuerySet[Round]:
    return Round.objects.filter(room=room_id).order_by("-number")[:1]


@prepared
def _playing(round_id: int) -> QuerySet[Place, int]:
    places = Place.objects.filter(round=round_id, series__status=Status.ACTIVE)
    return places.values_list("series", flat=True)


@prepared
def _places(round_id: int) -> QuerySet[Place, Any]:
    deactivated = When(member__player__user__is_active=False, then=Value(""))
    nickname = Case(deactivated, default="member__nickname")
    places = Place.objects.filter(round=round_id)
    return places.values_list("series", "index", "member__key", nickname, "points")


@prepared
def _games(round_id: int) -> QuerySet[Match, Any]:
    fields = ("pk", "series", "code", "number", "cards", "to_move", "deadline")
    moved = Move.objects.filter(match=OuterRef("match"), seat=OuterRef("index"))
    awaited = Q(match__to_move=F("index")) | Q(match__to_move=Match.BOTH)
    missing = Seat.objects.filter(awaited, ~Exists(moved), match=OuterRef("pk"), on_the_way=True)
    return _of_round(round_id).order_by("pk").values_list(*fields, Exists(missing))


@prepared
def _moves_under_way(round_id: int) -> QuerySet[Move, Any]:
    """Lists each move of the open games as its match and what it uses up: its bite, or 1 card."""
    moves = Move.objects.filter(match__in=_of_round(round_id).filter(status=Status.ACTIVE))
    return moves.values_list("match", Case(When(match__cards=0, then="action"), default=Value("1")))
