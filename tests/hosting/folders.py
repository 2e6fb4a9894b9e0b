"""Looking into a site's data folder, and at what its commands say."""

import sqlite3
from contextlib import closing
from zipfile import ZipFile

from tests.releases.record import FOLDER

FIRST_RELEASE = FOLDER / "7ef5c90.zip"


def matches_in(file):
    with closing(sqlite3.connect(file)) as database:
        return database.execute("SELECT count(*) FROM games_match").fetchone()[0]


def matches_backed_up(backup, folder):
    return matches_in(ZipFile(backup).extract("database.sqlite3", folder))


def kept_by(site):
    return sorted(site.data_dir.glob("backups/before-*"))


def stop_of(finished):
    assert (finished.returncode, "Traceback" in finished.stderr) == (1, False), finished.stderr
    return finished.stderr.splitlines()[-1]


def files_of(site):
    """What a refusal must leave as it was. Lock files and SQLite's own side files hold nothing."""
    found = (
        file
        for file in site.data_dir.rglob("*")
        if not file.name.endswith((".lock", "-writers", "-shm", "-wal"))
    )
    return {file: file.is_dir() or _contents(file) for file in found}


def _contents(file):
    if file.suffix != ".sqlite3":
        return file.read_bytes()
    # Opening it may turn WAL mode on, which changes its header.
    with closing(sqlite3.connect(file)) as database:
        return list(database.iterdump())
