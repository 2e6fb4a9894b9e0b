from datetime import timedelta

import pytest
from django.utils import timezone

from games import audit
from games.play import presence
from tests.tables import page_client


@pytest.fixture
def wait(time_machine, db):
    time_machine.move_to(timezone.now(), tick=False)
    presence.recently_heard.clear()
    yield lambda **time: time_machine.shift(timedelta(**time))
    assert audit.faults() == []


@pytest.fixture
def as_bob(bob):
    return page_client(bob)
