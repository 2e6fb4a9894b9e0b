from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.db import DatabaseError
from django.test import Client
from django.utils import timezone

from config.backups import automatic, daily
from games import audit
from games.models import Player
from games.play import housekeeping
from tests.factories import PlayerFactory
from tests.tables import page_client, text_of, win_against

OWN = {
    "daily-20200101-030000.zip",
    "before-migration-20190101-030000-000000.zip",
    "before-restore-20190101-030000-000000",
}


@pytest.fixture
def folder(on_sqlite):
    PlayerFactory()
    automatic.folder().mkdir()
    return automatic.folder()


@pytest.fixture
def run_after(time_machine):
    """Moves the clock by each of these many days, and runs the site's jobs after each move."""

    def run(*days):
        for each in days:
            time_machine.move_to(timezone.now() + timedelta(days=each))
            daily.back_up_if_due()
            housekeeping.prune()

    return run


def put(folder, *named):
    for name in named:
        (folder / name).touch() if "." in name[1:] else (folder / name).mkdir()


def names(folder):
    return {file.name for file in folder.iterdir()}


def test_an_automatic_backup_goes_after_14_daily_ones_and_no_other_file_does(folder, run_after):
    others = {"daily-20190101-030000-keep.zip", "daily-notes.zip", "site.zip"}
    others |= {"daily-20190101-030000.zip.gpg"}
    put(folder, *OWN, *others, ".daily-draft-abcd1234")
    run_after(*[1] * 13)
    assert (names(folder) > OWN | others, len(names(folder) - OWN - others)) == (True, 13)
    run_after(1)
    assert (names(folder) & OWN, len(names(folder) - others)) == (set(), 14)
    assert names(folder) > others


@pytest.mark.parametrize("jumps", [[21], [365, -365], [-5, 1, 1], [-400, 1]], ids=str)
def test_neither_a_holiday_nor_a_wrong_clock_costs_more_than_the_oldest(folder, run_after, jumps):
    taken = []
    for days in [1] * 14 + jumps:
        run_after(days)
        (new,) = names(folder) - set(taken)
        taken.append(new)
    assert names(folder) == set(taken[-14:])


@pytest.mark.parametrize(("days", "files"), [(0.99, 1), (1.01, 2), (-400, 2)])
def test_a_backup_is_due_after_a_day_whatever_a_wrong_clock_said(folder, run_after, days, files):
    run_after(0, days, 0)
    assert len(names(folder)) == files


def test_moving_each_backup_away_does_not_hurry_the_count(folder, run_after):
    run_after(0)
    automatic.existing()[0].unlink()
    run_after(0.1)
    assert names(folder) == set()


@pytest.fixture
def guest(folder):
    """The browser of a guest with a game."""
    (client := Client()).post("/pizza/", {"as_guest": 1, "opponent": "easy"})
    return client


def test_a_minute_with_the_clock_a_year_ahead_loses_no_guest_login_or_board(guest, run_after):
    win_against(PlayerFactory())
    run_after(*[0.99] * 30)
    win_against(ann := PlayerFactory())
    as_ann = page_client(ann)
    run_after(400)
    assert "sessionid" not in as_ann.get("/").cookies
    assert as_ann.get("/history/").status_code == 302
    guest.post("/pizza/", {"as_guest": 1, "opponent": "medium"})
    run_after(-400)
    assert as_ann.get("/history/").status_code == 200
    assert (len(guest.get("/history/").context["lines"]), audit.faults()) == (2, [])


def test_a_guest_and_a_login_go_once_they_are_still_expired_14_backups_later(guest, run_after):
    def left():
        return Player.objects.filter(user__is_guest=True).count(), Session.objects.count()

    run_after(0, 400, *[1] * 13)
    assert left() == (1, 1)
    run_after(1)
    assert left() == (0, 0)
    assert guest.get("/").cookies["sessionid"]["max-age"] == 0


@pytest.mark.parametrize(
    ("broken", "error", "is_shown"),
    [
        ("os.fsync", OSError("No space left on device"), False),
        ("config.backups.integrity.check", DatabaseError("row 1 is missing"), True),
    ],
)
def test_a_failure_prunes_nothing_and_is_tried_again(
    folder, monkeypatch, settings, caplog, broken, error, is_shown
):
    settings.DAILY_BACKUPS = 1
    put(folder, old := "daily-20200101-030000.zip")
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
    with pytest.raises(CommandError, match=r"needs 5\d MB free"):
        daily.back_up_if_due()
    assert names(folder) == set()


def test_the_page_that_deletes_an_account_gives_the_rule(as_ann):
    assert "deleted once 14 daily backups have been taken after it" in text_of(
        as_ann.get("/accounts/delete/")
    )


def test_an_emptied_site_pushes_out_no_backup(folder, settings):
    settings.DAILY_BACKUPS = 1
    put(folder, old := "daily-20200101-030000.zip")
    call_command("flush", "--noinput")
    daily.back_up_if_due()
    assert names(folder) == {old}
