"""Points and accuracy by member and round: the host's table, and each member's own line of it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.database.snapshot import snapshot
from games.models import Contest, Match
from games.rooms.models import Member, Place, Room, Round
from games.rooms.queries import figures, roster
from games.rules.review import Accuracy


class Cell(NamedTuple):
    points: int
    accuracy: Accuracy


class Results(NamedTuple):
    rounds: list[Round]
    # A cell is None for a round in which the member was absent.
    rows: list[tuple[roster.Standing, list[Cell | None]]]

    def header(self) -> list[str]:
        columns = [
            f"round_{played.number}_{name}" for played in self.rounds for name in _columns(played)
        ]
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
    games: list[str]


def of_room(room: Room) -> Results:
    with snapshot():
        rounds = list(room.rounds.order_by("number"))
        accuracy = figures.of(figures.finished_rounds(room)).accuracy_by(lambda c: c[:2])
        places = Place.objects.filter(round__room=room)
        cells = {
            (number, member): Cell(points, accuracy.get((number, member), Accuracy()))
            for number, member, points in places.values_list("round__number", "member", "points")
        }
        rows = [
            (member, [cells.get((played.number, member.pk)) for played in rounds])
            for member in roster.standings(room)
        ]
    return Results(rounds, rows)


def of_member(room: Room, member: Member) -> tuple[list[OwnRound], figures.Figures]:
    """Of the rounds that are over, newest first."""
    rounds = figures.finished_rounds(room)
    own = figures.of(rounds, member)
    accuracy = own.accuracy_by(lambda choice: choice.round)
    places = member.places.filter(round__in=rounds).select_related("round")
    tables = places.values("series")
    others = Place.objects.filter(series__in=tables).exclude(member=member)
    rivals = dict(others.values_list("series", "member__nickname"))
    games = defaultdict(list)
    played = Match.objects.filter(series__in=tables).order_by("number")
    for series, code in played.values_list("series", "code"):
        games[series].append(code)
    found = [
        OwnRound(
            place.round,
            rivals.get(place.series_id, _("Computer")) or _("Former member"),
            Cell(place.points, accuracy.get(place.round.number, Accuracy())),
            games[place.series_id],
        )
        for place in places.order_by("-round__number")
    ]
    return found, own


def _columns(played: Round) -> list[str]:
    return ["points", "right", "choices"] if played.contest == Contest.PIZZA else ["points"]
