"""No step that a host takes to recover makes things worse."""

import os
import re
import shlex
import shutil
import sqlite3
import sys
from contextlib import closing
from zipfile import ZipFile

import pytest
import requests

from tests.hosting.folders import (
    FIRST_RELEASE,
    files_of,
    kept_by,
    matches_in,
    stop_of,
)
from tests.releases.record import FOLDER
from tests.sites import DATABASE, MANAGE, ROOT

NOBODY = 65534
as_root = pytest.mark.skipif(os.geteuid() != 0, reason="Only root can give a file away")


def run_with(site, change, *args):
    """Runs a command in a process that has first run these lines of Python."""
    script = f"{change}\nimport config.cli; config.cli.main()"
    site.command, site.env["PYTHONPATH"] = (sys.executable, "-c", script), str(ROOT)
    finished, site.command = site.run(*args), MANAGE
    return finished


@pytest.mark.parametrize("fate", ["deleted", "all deleted", "replaced", "log deleted"])
def test_a_running_site_whose_file_is_gone_takes_no_write_and_is_seen(played, tmp_path, fate):
    spare = shutil.copy(played.data_dir / DATABASE, tmp_path)
    ann = played.start().caller("ann")
    ann.post("/pizza", opponent="easy")
    for file in played.data_dir.glob({"all": "*", "log": "*-wal"}.get(fate[:3], f"{DATABASE}*")):
        file.unlink()
    if fate == "replaced":
        shutil.copy(spare, played.data_dir)
    assert "The site is running" in stop_of(played.run("restore", FIRST_RELEASE))
    assert ann.send("POST", "/pizza", {"opponent": "easy"}).status_code == 503
    assert requests.get(f"{played.url}/healthz", timeout=30).status_code == 503
    requests.get(f"{played.url}/leaderboard/", timeout=30)
    played.stop()
    assert (played.data_dir / DATABASE).exists() == (fate in ("replaced", "log deleted"))
    played.run("restore", FIRST_RELEASE).check_returncode()
    assert "Matches: 59." in played.run("audit").stdout


def flip_a_bit_in_an_index(file):
    with closing(sqlite3.connect(file)) as database:
        (code,) = database.execute("SELECT code FROM games_match").fetchone()
        (size,) = database.execute("PRAGMA page_size").fetchone()
        index = "SELECT rootpage FROM sqlite_master WHERE name = 'sqlite_autoindex_games_match_1'"
        (page,) = database.execute(index).fetchone()
    content = bytearray(file.read_bytes())
    content[content.index(code.encode(), (page - 1) * size, page * size)] ^= 1
    file.write_bytes(content)


def test_a_damaged_index_is_mended_by_the_first_advice_and_from_the_kept_folder(played, tmp_path):
    flip_a_bit_in_an_index(played.data_dir / DATABASE)
    advice = re.search("`poison-crown (.*)`", stop_of(played.run("backup", tmp_path / "a.zip")))
    assert "with its indexes rebuilt" in played.run(*shlex.split(advice[1])).stdout
    assert "All is in order. Matches: 59." in played.run("audit").stdout
    (kept,) = kept_by(played)
    played.run("restore", FOLDER / "20fecd7.zip").check_returncode()
    assert "with its indexes rebuilt" in played.run("restore", kept).stdout
    assert "All is in order. Matches: 59." in played.run("audit").stdout


@pytest.mark.parametrize("free", [0, 900_000])
@pytest.mark.parametrize("command", [["migrate"], ["serve"], ["restore", FOLDER / "20fecd7.zip"]])
def test_too_little_disk_is_told_first_and_leaves_nothing_behind(older, command, free):
    nearly_full = (
        f"import shutil; shutil.disk_usage = lambda _: type('Disk', (), {{'free': {free}}})"
    )
    before = files_of(older)
    # Without the check, `serve` would run for ever.
    said = stop_of(run_with(older, f"{nearly_full}; import signal; signal.alarm(30)", *command))
    assert re.search(r"needs \d MB free in .*, which has 0 MB.* Nothing changed", said)
    assert files_of(older) == before


def test_a_disk_that_fills_while_damaged_files_are_kept_leaves_no_half_of_them(played):
    flip_a_bit_in_an_index(played.data_dir / DATABASE)
    fills = """import shutil
def half(source, target):
    open(target, "w").write("half")
    raise OSError(28, "No space left on device")
shutil.copyfile = half"""
    assert "No space left" in stop_of(run_with(played, fills, "restore", FIRST_RELEASE))
    assert list(played.data_dir.glob("backups/*")) == []


def give_away(site):
    for file in [site.data_dir, *site.data_dir.rglob("*")]:
        os.chown(file, NOBODY, NOBODY)


@as_root
@pytest.mark.parametrize("command", [["restore", FIRST_RELEASE], ["migrate", "games", "0004"]])
@pytest.mark.parametrize("whose", ["database", "folder"])
def test_root_does_not_write_another_users_site(played, command, whose):
    if whose == "folder":
        (played.data_dir / DATABASE).unlink()
    os.chown(played.data_dir / (DATABASE if whose == "database" else ""), NOBODY, NOBODY)
    before, said = files_of(played), stop_of(played.run(*command))
    assert (
        f"run: sudo -u nobody DATA_DIR={played.data_dir} {shlex.join(MANAGE)} {command[0]}" in said
    )
    assert files_of(played) == before


@as_root
def test_root_backs_up_and_audits_and_leaves_nothing_of_its_own(played):
    (played.data_dir / f"{DATABASE}-writers").unlink()
    give_away(played)
    played.run("backup", played.data_dir / "site.zip").check_returncode()
    played.run("audit").check_returncode()
    assert {file.stat().st_uid for file in played.data_dir.rglob("*")} == {NOBODY}


def test_a_gone_database_lists_the_newest_backups_to_choose_from(played):
    played.run("restore", FOLDER / "20fecd7.zip").check_returncode()
    played.run("restore", *kept_by(played)).check_returncode()
    (played.data_dir / DATABASE).unlink()
    right, discarded = kept_by(played)
    listed = re.findall(r"  (\S+), taken \d{4}-.* UTC: .*matches (\d+)", played.run("serve").stderr)
    assert listed == [(str(discarded), "69"), (str(right), "59")]


CTRL_C = """from django.db.migrations.executor import MigrationExecutor as Executor
apply, left = Executor.apply_migration, [1, 2]
def twice_and_no_more(*args, **options):
    if not left:
        raise KeyboardInterrupt
    left.pop()
    return apply(*args, **options)
Executor.apply_migration = twice_and_no_more"""


def test_each_interrupted_migration_names_the_one_backup_to_go_back_to(older, tmp_path):
    def migrations_in(backup):
        file = ZipFile(backup).extract("database.sqlite3", tmp_path)
        with closing(sqlite3.connect(file)) as database:
            return database.execute("SELECT * FROM django_migrations").fetchall()

    said = [
        stop_of(run_with(older, CTRL_C, command)) for command in ("migrate", "migrate", "serve")
    ]
    (kept,) = kept_by(older)
    assert all(each.endswith(f"poison-crown restore {kept}") for each in said)
    assert migrations_in(kept) == migrations_in(FIRST_RELEASE)
    assert str(kept) in older.run("migrate").stdout
    assert (kept_by(older), matches_in(older.data_dir / DATABASE)) == ([kept], 59)
    older.run("migrate", "rivals", "zero").check_returncode()
    assert len(kept_by(older)) == 2


def test_a_migration_interrupted_at_its_very_end_costs_the_next_one_no_backup(older):
    at_the_end = """from django.core.management.commands import migrate
def interrupt(*args, **options):
    raise KeyboardInterrupt
migrate.emit_post_migrate_signal = interrupt"""
    assert "stopped halfway" in stop_of(run_with(older, at_the_end, "migrate"))
    older.run("migrate", "rivals", "zero").check_returncode()
    assert len(kept_by(older)) == 2


def test_games_played_since_an_interrupted_migration_get_a_backup_of_their_own(older):
    stop_of(run_with(older, CTRL_C, "migrate"))
    with closing(sqlite3.connect(older.data_dir / DATABASE)) as earlier_release, earlier_release:
        earlier_release.execute("UPDATE games_match SET version = version + 1 WHERE id = 1")
    older.run("migrate").check_returncode()
    assert len(kept_by(older)) == 2
