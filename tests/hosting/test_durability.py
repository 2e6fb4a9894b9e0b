import os
import sqlite3
import sys
import time
from collections import defaultdict
from contextlib import closing
from random import Random
from zipfile import ZipFile

import pytest

from tests.hosting.load import under_load
from tests.sites import Caller, Site

pytestmark = pytest.mark.drill


def wait_until(holds):
    give_up = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < give_up
        time.sleep(0.1)


@pytest.mark.parametrize("on", ["sqlite", pytest.param("postgres", marks=pytest.mark.database)])
def test_crash_drill(site, request, on):
    site.env |= request.getfixturevalue("postgres") if on == "postgres" else {}
    site.env["RATE_LIMITS"] = "off"
    rng = Random(1)
    with under_load(site.start("--workers", 2)) as parties:
        wait_until(lambda: any(match["stake"] for party in parties for match in party.games()))
        for _ in range(int(os.environ.get("CRASHES", "3"))):
            time.sleep(rng.uniform(0.4, 1.2))
            site.kill()
            site.start("--workers", 2)
    games = defaultdict(list)
    for party in parties:
        games[type(party).__name__] += party.games()
    for kind, played in games.items():
        print(f"{kind}: {len(played)} games, {sum(len(match['moves']) for match in played)} moves")
    assert {bool(match["stake"]) for match in games["Regular"]} == {True, False}
    assert {bool(match["pair"]) for match in games["Couple"]} == {True}
    assert [lost for party in parties for lost in party.lost()] == []
    assert site.run("audit").returncode == 0


def test_a_backup_under_load_restores_elsewhere_and_passes_audit(site, tmp_path):
    site.env["RATE_LIMITS"] = "off"
    backup = tmp_path / "site.zip"
    with under_load(site.start()) as regulars:
        wait_until(lambda: len(regulars[0].acknowledged) > 1)
        before = dict(regulars[0].acknowledged)
        assert site.run("backup", backup).returncode == 0
        assert site.run("audit").returncode == 0
    regulars[0].acknowledged = before
    with Site(tmp_path / "elsewhere") as other:
        assert other.run("restore", backup).returncode == 0
        assert other.run("audit").stdout.startswith("All is in order")
        assert before
        assert regulars[0].lost_in(Caller(other.start().url, regulars[0].caller.token)) == []
    assert (other.data_dir / "secret_key").read_text() == (site.data_dir / "secret_key").read_text()


@pytest.fixture
def backup(site, tmp_path):
    """Holds ann. The site, still running, has since gained bob."""
    site.start().join("ann")
    site.run("backup", tmp_path / "site.zip")
    site.join("bob")
    return tmp_path / "site.zip"


def players_in(site):
    return site.run("audit").stdout.strip().rpartition(" ")[2]


def test_restore_refuses_a_running_site_and_keeps_what_it_replaces(site, backup):
    assert "The site is running" in site.run("restore", backup).stderr
    site.kill()
    assert (site.run("restore", backup).returncode, players_in(site)) == (0, "1.")
    (kept,) = (site.data_dir / "backups").iterdir()
    assert (site.run("restore", kept).returncode, players_in(site)) == (0, "2.")


def test_restore_checks_the_file_first(site, backup, tmp_path):
    site.stop()
    whole, bad = backup.read_bytes(), tmp_path / "bad.zip"
    # One bit may only move a copy within a run of zeros, which unpacks to the same.
    flipped = whole[:2000] + bytes(byte ^ 1 for byte in whole[2000:2032]) + whole[2032:]
    for content in (b"", whole[:-200], flipped):
        bad.write_bytes(content)
        assert "is not a whole backup" in site.run("restore", bad).stderr
    assert "No such file" in site.run("restore", tmp_path / "missing").stderr
    assert players_in(site) == "2."


def test_backup_replaces_only_a_backup(site, backup, tmp_path):
    with ZipFile(tmp_path / "grades.xlsx", "w") as other:
        other.writestr("sheet", "precious")
    assert "is not a backup" in site.run("backup", tmp_path / "grades.xlsx").stderr
    assert site.run("backup", backup).returncode == 0


def test_restore_replaces_a_ruined_database(site, backup):
    site.stop()
    for file in site.data_dir.glob("*.sqlite3*"):
        file.write_bytes(b"ruined" * 1000)
    assert (site.run("restore", backup).returncode, players_in(site)) == (0, "1.")


def test_serve_backs_up_before_it_migrates_and_refuses_newer_data(site):
    site.start().join("ann")
    site.stop()
    site.run("migrate", "rooms", "zero")
    site.start().stop()
    _, kept = sorted((site.data_dir / "backups").iterdir())
    assert ZipFile(kept).namelist() == ["database.sqlite3", "secret_key"]
    with closing(sqlite3.connect(site.data_dir / "poison-crown.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO django_migrations VALUES (999, 'games', '9999_x', '2030-01-01')"
        )
    assert "newer release" in site.run("serve").stderr


@pytest.mark.parametrize("on", ["sqlite", pytest.param("postgres", marks=pytest.mark.database)])
def test_a_running_site_takes_its_daily_backup(site, request, on):
    site.env |= request.getfixturevalue("postgres") if on == "postgres" else {}
    site.start().join("ann")
    site.stop()
    soon = (
        "import django; django.setup(); from config.backups import daily; daily.FIRST_SECONDS = 1"
    )
    site.command = (sys.executable, "-c", f"{soon}; import config.cli; config.cli.main()")
    site.env["DJANGO_SETTINGS_MODULE"] = "config.settings"
    site.start()
    wait_until(lambda: list(site.data_dir.glob("backups/daily-*.zip")))
    site.stop()
    assert site.run("restore", *site.data_dir.glob("backups/daily-*.zip")).returncode == 0
