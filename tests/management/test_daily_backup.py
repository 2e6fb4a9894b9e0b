import os
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.core.management import call_command
from django.db import DatabaseError
from django.utils import timezone

from config.backups import archive, automatic, daily
from tests.factories import PlayerFactory
from tests.tables import page_client, text_of


@pytest.fixture
def folder(on_sqlite):
    """Of a site that was upgraded long ago."""
    PlayerFactory()
    date(automatic.start_counting(), days_ago=100)
    automatic.folder().mkdir()
    return automatic.folder()


def date(file, *, days_ago):
    made = (timezone.now() - timedelta(days=days_ago)).timestamp()
    os.utime(file, (made, made))


def put(folder, name, *, days_ago):
    (folder / name).touch() if "." in name[1:] else (folder / name).mkdir()
    date(folder / name, days_ago=days_ago)


def names(folder):
    return {file.name for file in folder.iterdir()}


OWN = {
    "daily-20200101-030000.zip",
    "before-migration-20190101-030000-000000.zip",
    "before-restore-20190101-030000-000000",
}


@pytest.mark.parametrize(("days_ago", "left"), [(13.9, OWN), (14.1, set())])
def test_every_automatic_backup_expires_after_14_days_and_no_other_file(folder, days_ago, left):
    others = {"daily-20190101-030000-keep.zip", "daily-notes.zip", "site.zip"}
    others |= {"daily-20190101-030000.zip.gpg"}
    for name in [*OWN, *others, ".daily-draft-abcd1234"]:
        put(folder, name, days_ago=days_ago)
    daily.back_up_if_due()
    (new,) = names(folder) - OWN - others
    assert (names(folder), archive.is_backup(folder / new)) == ({new, *left, *others}, True)


def test_backups_from_before_the_upgrade_count_from_it(folder, time_machine):
    automatic.start_counting().unlink()
    for name in OWN:
        put(folder, name, days_ago=400)
    daily.back_up_if_due()
    assert names(folder) > OWN
    time_machine.move_to(timezone.now() + timedelta(days=14.1))
    daily.back_up_if_due()
    assert len(names(folder)) == 1


@pytest.mark.parametrize(("days_ago", "files"), [(0.99, 1), (1.01, 2), (-400, 2)])
def test_a_backup_is_due_after_a_day_whatever_a_wrong_clock_wrote(folder, days_ago, files):
    put(folder, "daily-20200101-030000.zip", days_ago=days_ago)
    for _ in range(2):
        daily.back_up_if_due()
    assert len(names(folder)) == files


@pytest.mark.parametrize(
    ("broken", "error", "is_shown"),
    [
        ("os.fsync", OSError("No space left on device"), False),
        ("config.backups.integrity.check", DatabaseError("row 1 is missing"), True),
    ],
)
def test_a_failure_prunes_nothing_and_is_tried_again(
    folder, monkeypatch, caplog, broken, error, is_shown
):
    put(folder, old := "daily-20200101-030000.zip", days_ago=30)
    admin, seen = page_client(PlayerFactory(is_staff=True)), []

    def wait(seconds):
        warned = "The database is damaged" in text_of(admin.get("/admin/"))
        seen.append((seconds, old in names(folder), warned))
        if len(seen) == 2:
            failing.undo()
        return len(seen) == 3

    with monkeypatch.context() as failing:
        failing.setattr(broken, Mock(side_effect=error))
        daily.run(Mock(wait=wait))
    assert seen == [(60, True, False), (3600, True, is_shown), (600, False, False)]
    assert str(error) in caplog.text


def test_it_does_not_fill_the_disk(folder, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda path: Mock(free=10 * 2**20))
    with pytest.raises(OSError, match="Too little free disk"):
        daily.back_up_if_due()
    assert names(folder) == set()


def test_the_page_that_deletes_an_account_gives_the_rule(as_ann):
    assert "deleted once it is 14 days old" in text_of(as_ann.get("/accounts/delete/"))


def test_an_emptied_site_pushes_out_no_backup(folder):
    put(folder, old := "daily-20200101-030000.zip", days_ago=30)
    call_command("flush", "--noinput")
    daily.back_up_if_due()
    assert names(folder) == {old}
