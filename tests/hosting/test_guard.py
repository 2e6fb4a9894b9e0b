"""No command, run as a host runs it, loses or swaps a site in silence."""

import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
import requests

from tests.hosting.folders import FIRST_RELEASE, kept_by, matches_backed_up, matches_in, stop_of
from tests.releases.record import FOLDER
from tests.sites import DATABASE, PASSWORD, Site


def test_one_flipped_bit_fails_backup_and_audit_and_never_blocks_restore(played, tmp_path):
    backup, file = tmp_path / "site.zip", played.data_dir / DATABASE
    with closing(sqlite3.connect(file)) as database:
        (key,) = database.execute("SELECT session_key FROM django_session").fetchone()
    shutil.copy(FIRST_RELEASE, backup)
    damaged = bytearray(file.read_bytes())
    damaged[damaged.index(key.encode())] ^= 1
    file.write_bytes(damaged)

    assert "is damaged" in stop_of(played.run("backup", backup))
    assert "is damaged" in stop_of(played.run("audit"))
    assert backup.read_bytes() == FIRST_RELEASE.read_bytes()
    said = played.run("restore", played.data_dir / "site.zip").stdout
    (kept,) = kept_by(played)
    assert (str(kept) in said, (kept / DATABASE).read_bytes()) == (True, damaged)
    # The same site, though that zip is an older release's.
    assert played.run("backup", backup).returncode == 0


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("workers", [1, pytest.param(2, marks=pytest.mark.drill)])
def test_a_clean_stop_leaves_everything_in_the_one_file(played, tmp_path, stop, workers):
    ann = played.start("--workers", workers).caller("ann")
    for _ in range(4):
        ann.post("/pizza", opponent="easy")
    # SQLite empties the WAL by itself only if the last connection happens to close cleanly.
    with closing(sqlite3.connect(played.data_dir / DATABASE)) as idle:
        idle.execute("SELECT 1 FROM games_match").fetchall()
        played.process.send_signal(stop)
        played.process.wait(30)
        assert matches_in(shutil.copy(played.data_dir / DATABASE, tmp_path)) == 63


@pytest.mark.parametrize("command", ["migrate games zero", "flush --noinput"])
def test_a_command_that_erases_takes_a_backup_and_says_where(played, tmp_path, command):
    finished = played.run(*command.split())
    (kept,) = kept_by(played)
    assert f"kept in {kept} until" in finished.stdout
    assert finished.stderr == f"Using the SQLite file {played.data_dir / DATABASE}.\n"
    assert matches_backed_up(kept, tmp_path) == 59


def test_an_empty_database_and_an_empty_plan_need_no_backup(site):
    assert site.prepare().run("migrate", "rooms", "0002").returncode == 0
    site.start().join("ann")
    assert (site.run("migrate").returncode, kept_by(site)) == (0, [])


def test_postgresql_is_backed_up_with_the_migrations_that_it_has(site, postgres, tmp_path):
    site.env["DATABASE_URL"] = postgres["DATABASE_URL"]
    site.run("restore", FIRST_RELEASE).check_returncode()
    site.run("migrate", "games", "0004").check_returncode()
    site.start()
    assert "is running" in stop_of(site.run("migrate", "games", "0004"))
    assert [matches_backed_up(kept, tmp_path) for kept in kept_by(site)] == [59, 59]
    with Site(tmp_path / "elsewhere") as elsewhere:
        elsewhere.run("restore", kept_by(site)[-1]).check_returncode()
        assert "All is in order. Matches: 59." in elsewhere.run("audit").stdout


def test_nothing_is_migrated_under_a_running_older_site(older):
    older.env["DJANGO_SUPERUSER_PASSWORD"] = PASSWORD
    with closing(sqlite3.connect(older.data_dir / DATABASE)) as server:
        server.execute("PRAGMA journal_mode=WAL")
        applied = server.execute("SELECT * FROM django_migrations").fetchall()
        refused = older.run("createsuperuser", "--noinput", "--username=boss", "--email=")
        assert "The site is running" in stop_of(refused)
        assert server.execute("SELECT * FROM django_migrations").fetchall() == applied


@pytest.mark.parametrize(
    ("gone", "advice"),
    [
        (DATABASE, ("poison-crown restore", "start afresh")),
        ("secret_key", ("from the newest daily backup", "poison-crown changekey")),
    ],
)
def test_a_lost_file_stops_the_site_but_not_restore(played, gone, advice):
    (played.data_dir / "backups").mkdir()
    backup = shutil.copy(played.data_dir / "site.zip", played.data_dir / "backups")
    (played.data_dir / gone).unlink()
    said = stop_of(played.run("serve"))
    assert all(each in said for each in advice)
    assert not (played.data_dir / gone).exists()
    played.run("restore", backup).check_returncode()
    assert "Matches: 59." in played.run("audit").stdout


def test_a_folder_that_was_moved_away_from_says_so(played, postgres, tmp_path):
    played.env["DATABASE_URL"] = postgres["DATABASE_URL"]
    name = postgres["DATABASE_URL"].rpartition("/")[2]
    assert f"Using the PostgreSQL database {name} on" in played.run("restore", FIRST_RELEASE).stderr
    del played.env["DATABASE_URL"]
    assert f"is in the PostgreSQL database {name}" in stop_of(played.run("backup", tmp_path / "a"))
    played.run("restore", FIRST_RELEASE).check_returncode()
    assert played.run("audit").returncode == 0


def test_a_standard_server_keeps_its_key_and_its_logins(site):
    site.prepare()
    uvicorn = [sys.executable, "-m", "uvicorn", "config.asgi:application", f"--port={site.port}"]
    fields = {"username": "ann", "password1": PASSWORD, "password2": PASSWORD}
    site.launch(uvicorn).submit("/accounts/signup/", fields, browser := requests.Session())
    site.stop()
    assert "Hello, ann" in browser.get(site.launch(uvicorn).url).text
    site.stop()
    (site.data_dir / "secret_key").unlink()
    refused = subprocess.run(uvicorn, env=site.env, capture_output=True, text=True, timeout=60)
    assert (refused.returncode, "is gone" in refused.stderr) == (1, True)


def test_all_that_the_site_stores_is_for_its_owner_alone(older):
    older.data_dir.chmod(0o755)
    for file in older.data_dir.iterdir():
        file.chmod(0o644)
    older.start(umask=0o022).caller("ann").post("/pizza", opponent="easy")
    assert kept_by(older)
    assert [file for file in older.data_dir.rglob("*") if file.stat().st_mode & 0o077] == []


def test_an_empty_postgresql_does_not_take_a_played_folders_place(played, postgres):
    played.env["DATABASE_URL"] = postgres["DATABASE_URL"]
    refused = played.run("serve")
    assert "has had a site" in refused.stderr
    assert "poison-crown restore" in stop_of(refused)
    del played.env["DATABASE_URL"]
    assert "Matches: 59." in played.run("audit").stdout


def test_a_migration_that_fails_halfway_says_how_to_undo_it(site):
    site.run("restore", FOLDER / "20fecd7.zip").check_returncode()
    backup = stop_of(site.run("migrate", "games", "zero")).rpartition("poison-crown restore ")[2]
    site.run("restore", backup).check_returncode()
    assert "All is in order. Matches: 69." in site.run("audit").stdout


def test_an_upgrade_wipes_what_was_deleted_before_it(older):
    file = older.data_dir / DATABASE
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        database.execute("PRAGMA secure_delete=OFF")
        database.execute("INSERT INTO games_notice (topics) VALUES (?)", ["Zebedee " * 50_000])
        database.execute("DELETE FROM games_notice")
    assert b"Zebedee" in file.read_bytes()
    older.run("migrate").check_returncode()
    assert b"Zebedee" not in file.read_bytes()
