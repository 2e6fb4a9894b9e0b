import os
from datetime import timedelta
from io import StringIO
from unittest.mock import Mock

import pytest
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from config.backups import automatic, daily, take
from config.server import workers


@pytest.fixture
def folder(on_sqlite):
    return automatic.folder()


def put(folder, name, *, days_ago):
    folder.mkdir(exist_ok=True)
    made = timezone.now().replace(microsecond=0) - timedelta(days=days_ago)
    (folder / name).touch()
    os.utime(folder / name, (made.timestamp(), made.timestamp()))
    return made


def names(folder):
    return {file.name for file in folder.iterdir()}


def test_it_keeps_its_last_14_and_everything_of_others(folder):
    own = [f"daily-202001{day:02}-030000.zip" for day in range(1, 21)]
    others = {"before-restore-20190101-030000-000000.zip", "daily-20190101-030000-keep.zip"}
    others |= {"daily-notes.zip", "site.zip", "daily-20190101-030000.zip.gpg"}
    for name in [*own, *others]:
        put(folder, name, days_ago=2)
    (folder / ".daily-draft-abandoned").mkdir()
    daily._back_up_if_due()
    (new,) = names(folder) - {*own, *others}
    assert names(folder) == {new, *own[-13:], *others}
    assert take.is_backup(folder / new)
    assert connection.connection is None


@pytest.mark.parametrize(("days_ago", "files"), [(0.99, 1), (1.01, 2)])
def test_a_backup_is_due_after_a_day(folder, days_ago, files):
    put(folder, "daily-20200101-030000.zip", days_ago=days_ago)
    for _ in range(2):
        daily._back_up_if_due()
    assert len(names(folder)) == files


def test_files_from_the_future_neither_delay_a_backup_nor_push_it_out(folder):
    for day in range(1, 15):
        put(folder, f"daily-299901{day:02}-030000.zip", days_ago=-400)
    daily._back_up_if_due()
    assert (len(names(folder)), take.is_backup(min(folder.iterdir()))) == (14, True)


def test_a_failure_is_logged_prunes_nothing_and_is_tried_again(folder, monkeypatch, caplog):
    for day in range(1, 16):
        put(folder, f"daily-202001{day:02}-030000.zip", days_ago=2)
    seen = []

    def sleep(seconds):
        seen.append((seconds, len(names(folder)), connection.connection is None))
        if len(seen) == 2:
            full_disk.undo()
        if len(seen) == 3:
            raise SystemExit

    connection.close()
    monkeypatch.setattr(daily, "sleep", sleep)
    with monkeypatch.context() as full_disk:
        full_disk.setattr(os, "fsync", Mock(side_effect=OSError("No space left on device")))
        with pytest.raises(SystemExit):
            daily._run()
    assert seen == [(60, 15, True), (3600, 15, True), (600, 14, True)]
    assert "No space left on device" in caplog.text


@pytest.mark.parametrize(("vendor", "daemons"), [("sqlite", [True]), ("postgresql", [])])
def test_only_sqlite_gets_the_thread(monkeypatch, vendor, daemons):
    started = []
    monkeypatch.setattr(daily, "connection", Mock(vendor=vendor))
    monkeypatch.setattr(daily.Thread, "start", lambda thread: started.append(thread.daemon))
    daily.start()
    assert started == daemons


def test_serving_starts_the_daily_backup(on_sqlite, monkeypatch):
    started = []
    monkeypatch.setattr(daily, "start", lambda: started.append("backup"))
    monkeypatch.setattr(workers, "run", lambda config, listeners: listeners[0].close())
    call_command("serve", "--port", "0", stdout=StringIO())
    assert started == ["backup"]


def test_the_last_backup_is_the_newest_zip(folder):
    assert automatic.last_backup() is None
    put(folder, "notes.txt", days_ago=0)
    put(folder, "daily-20200101-030000.zip", days_ago=3)
    newest = put(folder, "before-migration.zip", days_ago=2)
    assert automatic.last_backup() == newest


def test_it_does_not_fill_the_disk(folder, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda path: Mock(free=10 * 2**20))
    with pytest.raises(OSError, match="Too little free disk"):
        daily._back_up_if_due()
    assert names(folder) == set()
