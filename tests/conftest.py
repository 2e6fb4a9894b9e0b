import gc
import os
import shutil
from random import Random
from unittest.mock import patch

import pytest
from django.core.cache import cache
from django.db import connection
from django.utils import timezone, translation
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from config.web.static_files import StampedFiles
from games import hooks
from games.models import site_settings
from games.models.live import storage_trouble
from games.play import transaction
from games.rules import king_and_slave
from tests.factories import PlayerFactory
from tests.sites import Site, empty_database, empty_postgres
from tests.tables import api_client, page_client

hypothesis_settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
hypothesis_settings.load_profile("seeded")
# Or the collector keeps going through all that Django and pytest have loaded.
gc.set_threshold(50_000)


# They hold no tests, and two of them set a server up when they are imported.
collect_ignore = ["benchmarks"]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        starts_a_process = {"site", "browser", "postgres"} & set(getattr(item, "fixturenames", ()))
        if starts_a_process and not item.get_closest_marker("quick"):
            item.add_marker("drill")
    if not os.environ.get("DRILLS"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("drill")])
        items[:] = [item for item in items if not item.get_closest_marker("drill")]
    for item in items:
        fixtures = getattr(item, "fixturenames", ())
        has_database = item.get_closest_marker("django_db") or {"db", "postgres"} & set(fixtures)
        if has_database and not item.get_closest_marker("any_database"):
            item.add_marker("database")
        if item.get_closest_marker("browser"):
            # The site runs in another process, so tracing would only slow the driver.
            item.add_marker("no_cover")


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_modify_db_settings):
    """On SQLite each worker starts from a copy of one migrated file."""
    if connection.vendor == "sqlite":
        shutil.copy(empty_database(), connection.settings_dict["TEST"]["NAME"])
    return connection.vendor == "sqlite"


@pytest.fixture(scope="session", autouse=True)
def _static_files_listed_once():
    """Each test client loads the middleware anew, and this listing took an eighth of the time."""
    files = StampedFiles(get_response=None).files
    with patch.object(StampedFiles, "add_files_from_finders", lambda own: own.files.update(files)):
        yield


@pytest.fixture(autouse=True)
def _same_start_for_every_test(monkeypatch, request):
    # Or a test that names a menu would fail on the day when that is the pizza of the day's.
    if not request.node.get_closest_marker("daily"):
        monkeypatch.setattr(hooks, "withheld_menus", [])
    monkeypatch.setattr(transaction, "rng", Random(7))
    cache.clear()
    storage_trouble().unlink(missing_ok=True)
    site_settings.expect(site_settings.SiteSettings())
    timezone.deactivate()
    translation.activate("en")


@pytest.fixture
def computer_round(monkeypatch):
    """Call it with the rounds in which the computer is to play its special card, game by game."""

    def fix(*rounds):
        queue = list(rounds)
        monkeypatch.setattr(king_and_slave, "random_round", lambda cards, rng: queue.pop(0))

    return fix


@pytest.fixture
def ann(db):
    return PlayerFactory(username="ann")


@pytest.fixture
def bob(db):
    return PlayerFactory(username="bob")


@pytest.fixture
def eve(db):
    return PlayerFactory(username="eve")


@pytest.fixture
def as_ann(ann):
    return page_client(ann)


@pytest.fixture
def ann_api(ann):
    return api_client(ann)


@pytest.fixture
def as_staff(db):
    return page_client(PlayerFactory(username="keeper", is_staff=True))


@pytest.fixture
def site(tmp_path):
    """A real server's data folder and port. It is not started yet."""
    with Site(tmp_path / "data") as site:
        yield site


@pytest.fixture
def postgres():
    if not os.environ.get("DATABASE_URL"):
        pytest.skip("DATABASE_URL is not set")
    with empty_postgres() as url:
        yield {"DATABASE_URL": url, "SECRET_KEY": "the same on every server"}
