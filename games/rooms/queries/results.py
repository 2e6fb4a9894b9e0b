"""Points and accuracy by member and round: the host's table, and each member's own line of it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _

from games.database.prepared import prepared
from games.database.snapshot import snapshot
from games.models import Contest
from games.rooms.models import Choice, Member, Place, Room, Round
from games.rooms.queries import figures, roster
from games.rooms.rules.points import swapped
from games.rules.review import Accuracy

# On a member's page, in a chart, and on one page of Results.
ROUNDS_SHOWN = 12


class Cell(NamedTuple):
    points: int
    accuracy: Accuracy


class Results(NamedTuple):
    rounds: list[Round]
    # A cell is None for a round in which the member was absent.
    rows: list[tuple[roster.RankedMember, list[Cell | None]]]

    def header(self) -> list[str]:
        columns = [f"round_{each.number}_{name}" for each in self.rounds for name in _columns(each)]
        return ["rank", "nickname", "points", *columns]

    def lines(self) -> Iterator[list[object]]:
        for member, cells in self.rows:
            line: list[object] = [member.rank, member.nickname, member.points]
            for played, cell in zip(self.rounds, cells, strict=True):
                values = (cell.points, *cell.accuracy) if cell else (None, None, None)
                line += values[: len(_columns(played))]
            yield line


class OwnRound(NamedTuple):
    round: Round
    rival: str
    cell: Cell
    first_game: str
    games: int
    # Both are of the table's last game.
    ending: str
    won: bool


class _Game(NamedTuple):
    # A nickname. Null for the computer.
    rival: str | None
    code: str
    ending: str
    winner: int | None


def of_rounds(room: Room, rounds: list[Round]) -> Results:
    with snapshot():
        over = set(rounds).intersection(figures.finished_rounds(room))
        accuracy = figures.of(room, over).accuracy_by("round", "member")
        places = Place.objects.filter(round__in=rounds)
        cells = {
            (played, member): Cell(points, accuracy.get((played, member), Accuracy()))
            for played, member, points in places.values_list("round", "member", "points")
        }
        rows = [
            (member, [cells.get((played.pk, member.pk)) for played in rounds])
            for member in roster.standings(room)
        ]
    return Results(rounds, rows)


def of_member(member: Member) -> list[OwnRound]:
    """Lists a member's latest rounds, newest first. Call it only while none is under way."""
    accuracy = {place: Accuracy(*counts) for place, *counts in _own_accuracy(member.pk)}
    games = defaultdict(list)
    for place_id, *game in _own_games(member.pk):
        games[place_id].append(_Game(*game))
    return [
        _own_round(place, games[place.pk], accuracy.get(place.pk, Accuracy()))
        for place in _own_places(member.pk)
    ]


def _own_round(place: Place, games: list[_Game], accuracy: Accuracy) -> OwnRound:
    first, last = games[0], games[-1]
    rival = _("Computer") if first.rival is None else first.rival or _("Former member")
    cell, won = Cell(place.points, accuracy), last.winner == swapped(place.index, len(games))
    return OwnRound(place.round, rival, cell, first.code, len(games), last.ending, won)


@prepared
def debriefed_cards(member_id: int) -> QuerySet[Place, int]:
    places = Place.objects.filter(member=member_id, round__contest=Contest.DUEL)
    return places.filter(round__debriefed=True).values_list("pk", flat=True)[:1]


def _latest_places(member_id: int) -> QuerySet[Place]:
    return Place.objects.filter(member=member_id).order_by("-pk")[:ROUNDS_SHOWN]


# A whole room asks for these at once, when a round ends.
@prepared
def _own_places(member_id: int) -> QuerySet[Place]:
    return _latest_places(member_id).select_related("round")


@prepared
def _own_accuracy(member_id: int) -> QuerySet[Choice, Any]:
    choices = Choice.objects.filter(figures.REAL, place__in=_latest_places(member_id))
    return choices.values_list("place").annotate(**figures.ACCURACY)


@prepared
def _own_games(member_id: int) -> QuerySet[Place, Any]:
    """Lists a member's latest games. Each row is a place's id and then the fields of a `_Game`."""
    rival = Place.objects.filter(series=OuterRef("series"), index=1 - OuterRef("index"))
    places = Place.objects.filter(pk__in=_latest_places(member_id))
    game = ("series__matches__code", "series__matches__ending", "series__matches__winner")
    rows = places.values_list("pk", Subquery(rival.values("member__nickname")), *game)
    return rows.order_by("series__matches__number")


def _columns(played: Round) -> list[str]:
    return ["points", "right", "choices"] if played.contest == Contest.PIZZA else ["points"]
