import os
from random import Random

import pytest
import time_machine

from games import hooks
from games.play import transaction
from tests.kept_data import kept_data
from tests.second_count.story import START, Story

STORIES = [
    pytest.param((1, 1), id="short"),
    pytest.param((int(os.environ.get("STORY_SEED", 2)), 3), id="long", marks=pytest.mark.drill),
]


@pytest.fixture(scope="module", params=STORIES)
def _told(request, django_db_setup, django_db_blocker):
    seed, length = request.param
    with (
        kept_data(django_db_blocker),
        time_machine.travel(START, tick=False) as traveller,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setattr(transaction, "rng", Random(seed))
        # Or the Chef could replace a deal, which is no part of any list.
        patch.setattr(hooks, "withheld_menus", [])
        yield Story(seed, length, traveller).tell()


@pytest.fixture
def chronicle(_told, db):
    return _told
