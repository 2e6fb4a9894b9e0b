"""Public functions that no page calls, and that other programs may."""

from games.models import Seat
from games.queries.history import against_named
from games.queries.matches import version_of
from tests.tables import meet, move


def test_version_of(ann, bob):
    record = meet(ann, bob)
    before = version_of(record.match.code)
    move(record, "1")
    assert (version_of(record.match.code), version_of("nothing")) == (before + 1, None)


def test_against_named(ann, bob):
    meet(ann, bob)
    seats = Seat.objects.filter(player=ann)
    assert [against_named(seats, name).count() for name in ("BOB", "bo", "ann")] == [1, 0, 0]
