import pytest

from games.rooms.play import attendance, rooms
from tests.rooms.lessons import pupil
from tests.tables import page_client


@pytest.fixture(autouse=True)
def _nobody_heard_yet():
    attendance.recently_heard.clear()


@pytest.fixture
def room(ann):
    return rooms.open_room(player_id=ann.pk, name="Maths 3B")


@pytest.fixture
def zoe(room):
    pupil(room, "Tom")
    return pupil(room, "Zoe")


@pytest.fixture
def as_zoe(zoe):
    return page_client(zoe.player)
