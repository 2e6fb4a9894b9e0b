"""Data that a release stored opens whole, plays on and passes the audit."""

import json
import re
from html import unescape
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest
import requests

from tests.releases.record import (
    FOLDER,
    play,
    points_in,
    told_to,
    watch_at_court,
    win_in_the_kitchen,
)
from tests.sites import PASSWORD, Caller

RELEASES = sorted(FOLDER.glob("*.zip"))
# Words that the site supplies, and that it has changed since.
RENAMED = [("Guest", "Friend")]
STREAK = """
import time_machine
from django.test import Client
with time_machine.travel("{}"):
    client = Client(headers={{"Host": "localhost", "Authorization": "Bearer {}"}})
    print(client.get("/api/v1/daily").json()["streak"])
"""


def as_released(now, then):
    """Leaves out the fields that later releases have added."""
    if isinstance(then, dict):
        return {name: as_released(now[name], value) for name, value in then.items()}
    if isinstance(then, list):
        return [as_released(*pair) for pair in zip(now, then, strict=True)]
    return then if (then, now) in RENAMED else now


def logged_in(login):
    browser = requests.Session()
    browser.cookies["sessionid"] = login
    return browser


def check_guest(site, guest):
    assert guest["match"] in logged_in(guest["login"]).get(f"{site.url}/history/").text


def check_streak(site, caller, moment):
    asked = site.run("shell", "--verbosity=0", "--command", STREAK.format(moment, caller.token))
    assert asked.stdout == "3\n", asked.stderr


def check_ladder(site, browser, ann, bob, trials):
    """Each trial is as it was left, and is played to its end."""
    for caller, trial in zip((ann, ann, bob), trials.values(), strict=True):
        assert caller.get(f"/rivals/{trial['rival']}/trials/1") == trial
    ladder = browser.get(f"{site.url}/rivals/").text
    lessons = dict(re.findall(r'href="/learn/(\w+)/">.*?(class="chip[ \w]*"|</a>)', ladder, re.S))
    assert "won" in lessons["endings"]
    assert "chip" in lessons["backwards"]
    assert "won" not in lessons["backwards"]
    kitchen, court = trials["kitchen"], trials["court"]
    while kitchen["status"] == "active":
        kitchen = win_in_the_kitchen(ann, kitchen)
    while court["status"] == "active":
        court = watch_at_court(bob, court)
    assert court["rounds"][:3] == trials["court"]["rounds"]
    assert (len(court["rounds"]), court["habit"]["kind"]) == (12, "favourite")
    board = ann.get("/leaderboard?board=rivals")["items"]
    assert [(row["username"], row["value"]) for row in board] == [("ann", 2)]


def check_room(site, host, room):
    """Each code still leads to its own place, and the round is played out. Returns its games."""
    path, members = f"/rooms/{room['id']}", [Caller(site.url, token) for token in room["tokens"]]
    assert points_in(host.get(path)) == room["points"]
    tables = [table["match"] for table in host.get(path)["round"]["tables"]]
    assert sorted(member.get(path)["match"] for member in members) == sorted(tables * 2)
    if login := room.get("zoes_second_device"):
        table = logged_in(login).get(f"{site.url}{path}/").url
        assert members[1].get(path)["match"] in table
    assert len(room["codes"]) == 4
    for nickname, code in room["codes"].items():
        page = site.submit("/rooms/", {"code": code})
        if nickname == "Marco":
            assert (path in page.url, nickname in page.text) == (True, True)
            continue
        # A table names the rival, and calls its own player "You".
        seats = host.get(urlsplit(page.url).path.rstrip("/"))["players"]
        assert [s["name"] for s in seats if s["name"] not in unescape(page.text)] == [nickname]
    for table in tables:
        play(host.get(f"/matches/{table}"), *members)
    assert host.get(path)["round"]["status"] == "finished"
    return tables


def check(site, backup):
    stored = json.loads(backup.with_suffix(".json").read_text("utf-8"))
    assert site.start().run("audit").returncode == 0
    callers = [Caller(site.url, token) for token in stored["told"]]
    for caller, then in zip(callers, stored["told"].values(), strict=True):
        assert as_released(told_to(caller), then) == then
    matches = {m["id"]: m for told in stored["told"].values() for m in told["matches"]}
    browser = logged_in(stored["login"])
    assert "Hello, ann" in browser.get(site.url).text
    for code in matches:
        for path in (f"/matches/{code}/", f"/matches/{code}/review/"):
            assert browser.get(site.url + path).status_code == 200, path
    if "ladder" in stored:
        check_ladder(site, browser, *callers[:2], stored["ladder"])
    at_tables = []
    if "room" in stored:
        check_guest(site, stored["guest"])
        check_streak(site, callers[0], stored["streak_of_three_at"])
        at_tables = check_room(site, callers[0], stored["room"])
    under_way = [match for match in matches.values() if match["status"] == "active"]
    under_way = [match for match in under_way if match["id"] not in at_tables]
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
    assert site.run("restore", backup).returncode == 0
    check(site, backup)
