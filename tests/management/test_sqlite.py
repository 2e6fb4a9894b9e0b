"""The settings and the queue that keep SQLite's file whole."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.db import OperationalError, connection, connections, transaction
from django.utils import timezone

from accounts.models import Attempt
from accounts.throttle import SIGN_UPS
from config.database.sqlite3 import files, writers
from games.models import Player
from games.play import players
from games.rooms.play import members, rooms
from tests.factories import PlayerFactory

WRITES = {
    "a login": lambda: SessionStore().create(),
    "a throttle": lambda: SIGN_UPS.spend("an address"),
    "an insert": lambda: Attempt.objects.create(key="k", expires_at=timezone.now()),
    "an update": lambda: Attempt.objects.update(key="k"),
    "a checkpoint": files.shrink_log,
}


def on_its_own_connection(job):
    try:
        return job()
    finally:
        connection.close()


@pytest.mark.parametrize("write", WRITES)
def test_every_write_and_checkpoint_waits_in_the_queue_and_no_read_does(on_sqlite, write):
    name = connection.settings_dict["NAME"]
    with ThreadPoolExecutor(2) as pool:
        writers.wait_for_turn(name)
        try:
            waiting = pool.submit(on_its_own_connection, WRITES[write])
            assert pool.submit(on_its_own_connection, Player.objects.count).result(20) == 0
            with pytest.raises(TimeoutError):
                waiting.result(0.2)
        finally:
            writers.end_turn(name)
        waiting.result(20)
    WRITES[write]()
    assert not writers.this_process.locked()


def test_a_turn_lasts_a_whole_transaction_and_others_give_up_in_the_end(on_sqlite, monkeypatch):
    monkeypatch.setattr(writers, "PATIENCE_SECONDS", 0.05)
    with ThreadPoolExecutor(1) as pool, transaction.atomic():
        WRITES["an insert"]()
        with pytest.raises(OperationalError, match="locked"):
            pool.submit(on_its_own_connection, WRITES["an update"]).result()
        transaction.set_rollback(True)
    assert not writers.this_process.locked()


def test_a_database_without_wal_mode_is_refused(on_sqlite):
    other = connections.create_connection("default")
    other.settings_dict = other.settings_dict | {"NAME": ":memory:"}
    with pytest.raises(OperationalError, match="no WAL mode"):
        other.ensure_connection()


def test_deleted_names_leave_the_files(on_sqlite, monkeypatch):
    def as_most_builds_do(*args, connect=sqlite3.connect, **options):
        opened = connect(*args, **options)
        opened.execute("PRAGMA secure_delete=OFF")
        return opened

    connection.close()
    monkeypatch.setattr(sqlite3.dbapi2, "connect", as_most_builds_do)
    host = PlayerFactory(username="zebedee")
    members.enrol(room := rooms.open_room(player_id=host.pk, name="Xylophones"), ["Quillon"])
    files.shrink_log()
    rooms.delete(room)
    players.close_account(player_id=host.pk)
    files.shrink_log()
    connection.close()
    stored = b"".join(map(Path.read_bytes, files.existing()))
    assert [name for name in (b"zebedee", b"Xylophones", b"Quillon") if name in stored] == []
