"""What the members did in the rounds that are over. The computer's moves do not count."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Sum

from games.database.prepared import prepared
from games.models import Ending, Match
from games.models.history import revealed_moves
from games.rooms.models import Choice, Place, Room, Round
from games.rooms.queries import roster, tables
from games.rooms.rules.points import SLAVES_SEAT
from games.rules.king_and_slave import DEFAULT_CARDS, SIDES
from games.rules.review import Accuracy
from games.rules.tells import Tell

# As in a review, accuracy leaves out the positions in which every bite wins.
REAL = Q(left__gt=0, chance__lt=1)
ACCURACY = {"hits": Count("pk", filter=Q(hit=True)), "made": Count("pk"), "luck": Sum("chance")}


class Missed(NamedTuple):
    """The position in which the most members went wrong, with one game that reached it."""

    left: int
    last: int
    match: str
    turn: int
    members: int
    wrong_members: int
    bites: Counter[int]


class CardGames(NamedTuple):
    decided: int
    slave_wins: int
    # Games begun but not decided. They are more often long ones, which the slave more often wins.
    cut_short: int


@dataclass(frozen=True)
class Figures:
    """The figures of some places' games. The database counts each when it is asked for."""

    places: QuerySet[Place]

    @property
    def choices(self) -> QuerySet[Choice]:
        return Choice.objects.filter(place__in=self.places)

    def found_by_pile(self) -> dict[int, Accuracy]:
        return {left: found for (left,), found in _count(self.choices, "left").items()}

    def accuracy_by(self, *fields: str) -> dict[tuple[Any, ...], Accuracy]:
        """Counts the accuracy of bites, grouped by these fields of `Place`."""
        return _count(self.choices.filter(REAL), *(f"place__{field}" for field in fields))

    def habits(self) -> list[tuple[str, list[Tell]]]:
        counted = _count(self.choices.filter(left=0), "seat", "turn")

        def habit(seat: int, turn: int) -> Tell:
            played, reached, _by_chance = counted.get((seat, turn), Accuracy())
            return Tell(turn, DEFAULT_CARDS + 1 - turn, reached, played)

        turns = range(1, DEFAULT_CARDS + 1)
        return [(side, [habit(seat, turn) for turn in turns]) for seat, side in enumerate(SIDES)]

    def most_missed(self) -> Missed | None:
        wrong = self.choices.filter(hit=False).values_list("left", "last")
        counted = wrong.annotate(members=Count("place__member", distinct=True))
        # A tie goes to the smaller pile, which a class can work out together.
        worst = counted.order_by("-members", "left", "last").first()
        if worst is None:
            return None
        left, last, wrong_members = worst
        met = self.choices.filter(left=left, last=last).order_by("hit", "place", "game_number")
        rows = met.values_list("place__member", "bite", "place__series", "game_number", "turn")
        members, bites, series, numbers, turns = zip(*rows, strict=True)
        example = Match.objects.get(series=series[0], number=numbers[0]).code
        met_by = len(set(members))
        return Missed(left, last, example, turns[0], met_by, wrong_members, Counter(bites))

    def card_games(self) -> CardGames:
        games = Match.objects.filter(series__in=self.places.values("series"))
        decided = Q(ending=Ending.CARDS)
        begun = Exists(revealed_moves().filter(match=OuterRef("pk")))
        counts = games.exclude(ending=Ending.VOIDED).aggregate(
            decided=Count("pk", filter=decided),
            slave_wins=Count("pk", filter=decided & Q(winner=SLAVES_SEAT)),
            cut_short=Count("pk", filter=~decided & begun),
        )
        return CardGames(**counts)


def finished_rounds(room: Room) -> list[Round]:
    rounds, latest = _rounds(room.pk), tables.latest(room)
    return [each for each in rounds if not (latest and latest.active and each == latest.round)]


def of(room: Room, rounds: Iterable[Round]) -> Figures:
    """Returns the figures of these rounds, for the members whom the results list."""
    return Figures(Place.objects.filter(round__in=list(rounds), member__in=roster.listed(room.pk)))


@prepared
def _rounds(room_id: int) -> QuerySet[Round]:
    return Round.objects.filter(room=room_id).order_by("number")


def _count(choices: QuerySet[Choice], *fields: str) -> dict[tuple[Any, ...], Accuracy]:
    rows = choices.values_list(*fields).annotate(**ACCURACY)
    return {row[:-3]: Accuracy(*row[-3:]) for row in rows}
