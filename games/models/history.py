"""Questions about past games that both the writers and the readers ask."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from games.database.prepared import prepared
from games.models import venues
from games.models.codes import Game, Mode, Result, Status
from games.models.live import LIVE_CLOCK
from games.models.matches import Match, Move, Seat, Series
from games.models.players import Standing
from games.rules import tells
from games.rules.pizza import CLASSIC_BITE

RECENT_GAMES = 200
OF_A_GAME = ("code", "winner", "ending", "series__code", "series__status", "series__winner")


def finished_seats() -> QuerySet[Seat]:
    return Seat.objects.filter(result__in=[Result.WON, Result.LOST, Result.SHARED])


def counted_wins() -> QuerySet[Seat]:
    """Finds the wins for the boards: classic pizza against the computer, and not practice."""
    return Seat.objects.filter(
        venues.counted(),
        result=Result.WON,
        match__game=Game.PIZZA,
        match__mode=Mode.COMPUTER,
        match__max_bite=CLASSIC_BITE,
        match__menu="",
    )


def revealed_moves() -> QuerySet[Move]:
    partner = Move.objects.filter(
        match=OuterRef("match"), turn=OuterRef("turn"), seat=1 - OuterRef("seat")
    )
    bite = Match.objects.filter(pk=OuterRef("match"), game=Game.PIZZA)
    return Move.objects.filter(Exists(bite) | Exists(partner))


def habits_of(player_id: int, side: str, cards: int) -> list[tells.Tell]:
    """Counts when the player played their special card, in recent finished games on one side.

    Trials are left out, since there a player answers the rival's habit and shows none of their own.
    """
    seats = Seat.objects.filter(
        player=player_id, side=side, match__cards=cards, match__status=Status.FINISHED
    ).exclude(match__series__kind=Series.Kind.TRIAL)
    index_in = dict(seats.order_by("-pk").values_list("match", "index")[:RECENT_GAMES])
    moves = revealed_moves().filter(match__in=index_in).order_by("match", "turn")
    shown = defaultdict(list)
    for match_id, seat, card in moves.values_list("match", "seat", "action"):
        if seat == index_in[match_id]:
            shown[match_id].append(card)
    return tells.habits(shown.values(), cards)


@prepared
def games_of(series_id: int | None) -> QuerySet[Match, Any]:
    return Match.objects.filter(series=series_id).order_by("number").values_list(*OF_A_GAME)


def board_faults(boards: Iterable[str], earned: Mapping[tuple[int, str], int]) -> Iterator[str]:
    """Names the lines of these boards that differ from what each player has earned."""
    lines = Standing.objects.filter(board__in=boards).values_list("player", "board", "value")
    listed = {(player, board): value for player, board, value in lines}
    for line in sorted(earned.keys() | listed.keys()):
        if (shown := listed.get(line, 0)) != (real := earned.get(line, 0)):
            yield f"Player #{line[0]}: the {line[1]} board shows {shown}, not {real}."


def live_seats() -> QuerySet[Seat]:
    """Finds the seats in games under way whose moves may take an hour at most."""
    return Seat.objects.filter(result=Result.OPEN, match__seconds_per_move__range=(1, LIVE_CLOCK))
