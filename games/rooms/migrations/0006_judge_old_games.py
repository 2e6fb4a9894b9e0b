"""It solves pizza by itself, so that it gives the same rows however the rules' code changes."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from django.db import migrations

SKIP = 0


def legal(left: int, last: int, bites: tuple[int, ...]) -> list[int]:
    return [bite for bite in bites if bite <= left and bite != last] or [SKIP]


@cache
def winning(left: int, last: int, bites: tuple[int, ...]) -> list[int]:
    safe = (bite for bite in legal(left, last, bites) if bite < left)
    return [bite for bite in safe if not winning(left - bite, bite, bites)]


def bites_in(game: Any, moves: list[Any]) -> Iterator[tuple[Any, dict[str, Any]]]:
    bites = tuple(map(int, game.menu)) or tuple(range(1, game.max_bite + 1))
    left, last = game.pile, SKIP
    for move in moves:
        bite, good = int(move.action), winning(left, last, bites)
        if good and bite != SKIP:
            judged = {"hit": bite in good, "chance": len(good) / len(legal(left, last, bites))}
            yield move, judged | {"left": left, "last": last, "bite": bite}
        left, last = left - bite, bite


def cards_in(game: Any, moves: list[Any]) -> Iterator[tuple[Any, dict[str, Any]]]:
    # An odd one at the end was never turned.
    for move in moves[: len(moves) // 2 * 2]:
        judged = {"hit": move.action != "citizen", "chance": 1 / (game.cards + 1 - move.turn)}
        yield move, judged | {"left": 0, "last": 0, "bite": 0}


def judge(apps: Any, schema_editor: Any) -> None:
    alias, model = schema_editor.connection.alias, apps.get_model("rooms", "Choice")
    places = apps.get_model("rooms", "Place").objects.using(alias)
    for place in places.prefetch_related("series__matches__moves").iterator(500):
        choices = []
        for game in place.series.matches.all():
            if game.status == "active" or game.ending == "voided":
                continue
            seat = place.index if game.number == 1 else 1 - place.index
            moves = sorted(game.moves.all(), key=lambda move: move.turn)
            choices += [
                model(place=place, game_number=game.number, seat=seat, turn=move.turn, **judged)
                for move, judged in (cards_in if game.cards else bites_in)(game, moves)
                if move.seat == seat
            ]
        model.objects.using(alias).bulk_create(choices)


def forget(apps: Any, schema_editor: Any) -> None:
    apps.get_model("rooms", "Choice").objects.using(schema_editor.connection.alias).delete()


class Migration(migrations.Migration):
    dependencies = [("rooms", "0005_choices")]
    operations = [migrations.RunPython(judge, forget)]
