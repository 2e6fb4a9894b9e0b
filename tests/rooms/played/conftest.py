"""Each module here plays one room once, in a `played` fixture that gives the room's id."""

import pytest
from django.utils import timezone

from games.rooms.models import Room


@pytest.fixture
def room(played, db):
    """Everyone in it has just been seen, however long ago the module began."""
    room = Room.objects.get(pk=played)
    room.members.update(seen_at=timezone.now())
    return room


@pytest.fixture
def ann(room):
    return room.host
