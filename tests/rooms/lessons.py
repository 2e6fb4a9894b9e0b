"""Short ways to fill a room and play its rounds, through the site's own writers."""

from contextlib import contextmanager
from random import Random

import pytest

from games import hooks
from games.models.record import Record
from games.play import transaction
from games.rooms.play import members, rooms, rounds
from games.rooms.queries import roster
from tests.factories import GuestFactory, PlayerFactory
from tests.kept_data import kept_data
from tests.tables import following, move


@contextmanager
def kept_room(blocker):
    """Opens Ann's room for a whole module, with the same luck as each test has."""
    with kept_data(blocker), pytest.MonkeyPatch.context() as patch:
        patch.setattr(transaction, "rng", Random(7))
        patch.setattr(hooks, "withheld_menus", [])
        yield rooms.open_room(player_id=PlayerFactory(username="ann").pk, name="Maths 3B")


def pupil(room, nickname):
    return members.join(room, player_id=GuestFactory().pk, nickname=nickname)


def pupils(room, count):
    return [pupil(room, f"Pupil {number}") for number in range(count)]


def start(room, contest="pizza", seconds=30, **options):
    number = room.rounds.count() + 1
    rounds.start(room, number=number, contest=contest, seconds_per_move=seconds, **options)
    return [Record.of(match) for match in rounds.open_games(room).order_by("pk")]


def play_game(record, rng):
    while record.match.active:
        seat = next(each for each in record.awaited() if not record.seats[each].bot)
        options = record.pizza().legal if record.is_pizza else record.card_game().hand(seat)
        record = move(record, rng.choice(options), seat)
    return record


def play_round(room, contest="pizza", seed=0, **options):
    rng = Random(seed)
    for record in start(room, contest, **options):
        play_game(following(play_game(record, rng)), rng)


def points(room):
    return {member.nickname: member.points for member in roster.standings(room)}


def points_at(room, record):
    return [points(room).get(seat.name) for seat in record.seats]
