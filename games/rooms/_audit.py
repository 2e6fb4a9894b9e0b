from collections import defaultdict
from collections.abc import Iterator

from games.models import Match
from games.rooms._play.rounds import points_of
from games.rooms.models import Round


def faults() -> Iterator[str]:
    for played in Round.objects.select_related("room").order_by("pk").iterator():
        where = f"Room {played.room.key}, round {played.number}"
        yield from (f"{where}: {fault}." for fault in _faults_of(played))


def _faults_of(played: Round) -> Iterator[str]:
    games = defaultdict(list)
    dealt = Match.objects.filter(series__in=played.places.values("series"))
    for game in dealt.order_by("number"):
        games[game.series_id].append(game)
        if (game.venue, game.contest, game.pile, game.menu, game.rated) != (
            played.room.venue, played.contest, played.pile, played.menu, False,
        ):  # fmt: skip
            yield f"match {game.code} is not on its terms"
    for place in played.places.select_related("member"):
        earned = points_of(games[place.series_id])[place.index]
        if place.points != earned:
            yield f"member {place.member.key} has {place.points} points, not {earned}"
