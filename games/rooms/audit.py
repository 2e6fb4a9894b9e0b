from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from operator import attrgetter

from games.models import Ending, Match, Result, Side
from games.models.record import Record
from games.rooms.models import Round, judged_in
from games.rooms.rules.choices import Judged
from games.rooms.rules.points import AS_SLAVE, swapped
from games.rules.errors import GameError

_AS_JUDGED = attrgetter("game_number", *Judged._fields)


def faults() -> Iterator[str]:
    for played in Round.objects.select_related("room").order_by("pk").iterator():
        where = f"Room {played.room.key}, round {played.number}"
        yield from (f"{where}: {fault}." for fault in _faults_of(played))


def _faults_of(played: Round) -> Iterator[str]:
    games = defaultdict(list)
    dealt = Match.objects.filter(series__in=played.places.values("series"))
    for game in dealt.order_by("number").prefetch_related("seats"):
        games[game.series_id].append(game)
        if (game.venue, game.contest, game.pile, game.menu, game.rated) != (
            played.room.venue, played.contest, played.pile, played.menu, False,
        ):  # fmt: skip
            yield f"match {game.code} is not on its terms"
    for place in played.places.select_related("member").prefetch_related("choices"):
        own_games = games[place.series_id]
        earned = sum(_earned(game, place.index) for game in own_games)
        if place.points != earned:
            yield f"member {place.member.key} has {place.points} points, not {earned}"
        # The matches' own audit names moves that do not replay.
        with suppress(GameError, ValueError, ZeroDivisionError):
            if set(map(_AS_JUDGED, place.choices.all())) != _chosen(own_games, place.index):
                yield f"member {place.member.key} has figures that their moves do not give"


def _chosen(games: list[Match], index: int) -> set[tuple[float, ...]]:
    return {
        (game.number, *move)
        for game in games
        for move in judged_in(Record.of(game))
        if move.seat == swapped(index, game.number)
    }


def _earned(game: Match, index: int) -> int:
    """Works out a member's points for a game from seat results, not the winner as scoring does."""
    own, rival = sorted(game.seats.all(), key=lambda s: s.index != swapped(index, game.number))
    if own.result != Result.WON:
        return 0
    walkover = game.number == 1 and game.ending in (Ending.TIMEOUT, Ending.LEFT_ROOM)
    sides = [own.side, rival.side] if walkover else [own.side]
    return sum(AS_SLAVE if side == Side.SLAVE else 1 for side in sides)
