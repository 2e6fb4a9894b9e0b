"""Data that a release stored opens whole, plays on and passes the audit."""

import json
from zipfile import ZipFile

import pytest
import requests

from tests.releases.record import FOLDER, play, told_to
from tests.sites import PASSWORD, Caller

RELEASES = sorted(FOLDER.glob("*.zip"))
# Words that the site supplies, and that it has changed since.
RENAMED = [("Guest", "Friend")]


def as_released(now, then):
    """Leaves out the fields that later releases have added."""
    if isinstance(then, dict):
        return {name: as_released(now[name], value) for name, value in then.items()}
    if isinstance(then, list):
        return [as_released(*pair) for pair in zip(now, then, strict=True)]
    return then if (then, now) in RENAMED else now


def check(site, backup):
    stored = json.loads(backup.with_suffix(".json").read_text("utf-8"))
    assert site.start().run("audit").returncode == 0
    callers = [Caller(site.url, token) for token in stored["told"]]
    for caller, then in zip(callers, stored["told"].values(), strict=True):
        assert as_released(told_to(caller), then) == then
    matches = {m["id"]: m for told in stored["told"].values() for m in told["matches"]}
    browser = requests.Session()
    browser.cookies["sessionid"] = stored["login"]
    assert "Hello, ann" in browser.get(site.url).text
    for code in matches:
        for path in (f"/matches/{code}/", f"/matches/{code}/review/"):
            assert browser.get(site.url + path).status_code == 200, path
    under_way = [match for match in matches.values() if match["status"] == "active"]
    assert {match["mode"] for match in under_way} == {"computer", "practice", "hotseat", "people"}
    assert {play(match, *callers)["status"] for match in under_way} == {"finished"}
    assert Caller(site.url, "").post("/tokens", username="민준", password=PASSWORD)["token"]
    assert site.run("audit").returncode == 0


@pytest.mark.parametrize("backup", RELEASES, ids=lambda file: file.stem)
def test_a_data_folder_is_upgraded_in_place(site, backup):
    ZipFile(backup).extractall(site.data_dir)
    (site.data_dir / "database.sqlite3").rename(site.data_dir / "poison-crown.sqlite3")
    check(site, backup)


@pytest.mark.parametrize("backup", RELEASES, ids=lambda file: file.stem)
def test_a_backup_is_restored_into_postgresql(site, postgres, backup):
    site.env["DATABASE_URL"] = postgres["DATABASE_URL"]
    assert site.run("restore", backup).stderr == ""
    check(site, backup)
