"""When a game ends, its table's points and its members' choices are stored."""

from typing import Any

from django.db.models import QuerySet

from games.database.prepared import prepared
from games.models import Ending, Game, Status, statements
from games.models.history import games_of
from games.models.record import Record
from games.play.transaction import notify
from games.rooms.models import VENUE, Choice, Place, judged_in
from games.rooms.rules import points


def score(record: Record) -> None:
    """Stores a table's points and choices. It counts afresh, so a voided game loses its points."""
    match = record.match
    if record.venue.name != VENUE:
        return
    places = _places_at(match.series_id)
    _codes, winners, ended, *_series = zip(*games_of(match.series_id), strict=True)
    scored = points.of_table(
        winners,
        cards=match.game == Game.KING_AND_SLAVE,
        walkover=ended[0] in (Ending.TIMEOUT, Ending.LEFT_ROOM),
    )
    for pk, _round, index, stored in places:
        if stored != scored[index]:
            statements.update(Place(pk=pk, points=scored[index]), "points")
    _judge(record, {index: pk for pk, _round, index, _points in places})
    # Of two last tables that end at once, neither may see the other's end. Pages also poll.
    if places and all(ended) and not _one_still_playing(places[0][1]):
        notify(match.venue)


def _judge(record: Record, places: dict[int, int]) -> None:
    number = record.match.number
    if record.match.ending == Ending.VOIDED:
        Choice.objects.filter(place__in=places.values()).delete()
    for move in judged_in(record):
        if place := places.get(points.swapped(move.seat, number)):
            statements.insert(Choice, place_id=place, game_number=number, **move._asdict())


@prepared
def _places_at(series_id: int | None) -> QuerySet[Place, Any]:
    return Place.objects.filter(series=series_id).values_list("pk", "round", "index", "points")


@prepared
def _one_still_playing(round_id: int) -> QuerySet[Place, Any]:
    return Place.objects.filter(round=round_id, series__status=Status.ACTIVE).values_list("pk")[:1]
