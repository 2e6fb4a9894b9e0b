import pytest

from games.rooms.play import attendance, rooms


@pytest.fixture(autouse=True)
def _nobody_heard_yet():
    attendance.recently_heard.clear()


@pytest.fixture
def room(ann):
    return rooms.open_room(player_id=ann.pk, name="Maths 3B")
