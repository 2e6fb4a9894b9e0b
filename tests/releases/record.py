"""Stores a release's data for the tests: `python -m tests.releases.record MANAGE_PY NAME`.

MANAGE_PY belongs to a checkout of that release, whose own `.venv` has the test tools. The scripts
below run inside that release, so they use its Python names.
"""

import json
import re
import sys
import time
from html import unescape
from pathlib import Path
from tempfile import TemporaryDirectory

import requests

from games.rules.pizza import Pizza
from games.rules.solver import best_bites, solve
from tests.sites import PASSWORD, Caller, Site, login_of

FOLDER = Path(__file__).parent
NAMES = ["ann", "bob", "민준", "leaver"]
FORTNIGHT = 14 * 24 * 3600
SLIP = r"\?personal=(\w+).*?<b><bdi>(.*?)<"
# What the API cannot do: practice from a position, staff's corrections, a block and a deletion.
BEHIND_THE_SCENES = """
from django.contrib.sessions.models import Session
from games.models import Match, Player
from games.play import challenges, pizza, players, voiding, wallet
ann, bob, minjun, leaver = Player.objects.order_by("pk").values_list("pk", flat=True)[:4]
pizza.retry(player_id=ann, code="{lost}", turn=3)
pizza.start(player_id=ann, opponent="hotseat", names=("Ann", "Zia Pina"))
for code in {voided}:
    voiding.void(code=code, reason="Power cut", by_id=bob)
wallet.adjust(player_id=minjun, amount=-500, reason="Fine", by_id=bob)
challenges.set_block(player_id=bob, other_id=minjun, blocked=True)
players.close_account(player_id=leaver)
Session.objects.update(expire_date="2200-01-01 00:00+00:00")
"""
# Ann wins a course on three days running. It prints the last of them.
A_STREAK = """
import time_machine
from datetime import timedelta
from django.utils import timezone
from games.daily import play
from games.models import Player
from tests.tables import play_best
ann, now = Player.objects.earliest("pk").pk, timezone.now()
for days_ago in (2, 1, 0):
    with time_machine.travel(now - timedelta(days=days_ago)):
        play_best(play.serve(player_id=ann, number=1))
print(now.isoformat())
"""


def play(match, *callers, moves=1000):
    """Plays for whoever may, and on through a duel's games, until it ends or `moves` are made."""
    for _ in range(moves):
        code = match["next"] or match["id"]
        views = [(caller, caller.get(f"/matches/{code}")) for caller in callers]
        caller, view = next((each for each in views if each[1]["legal"]), (None, None))
        if caller is None:
            break
        move = {"turn": view["turn"], "action": view["legal"][0]}
        match = caller.post(f"/matches/{code}/moves", **move)
    return match


def _bet(caller, session, number):
    return caller.post(f"/sessions/{session['id']}/bets", number=number, side="king", stake=2000)


def _every_kind(ann, bob, minjun, leaver):
    """Returns the games that are to be tried again and voided."""
    for moves in (1000, 2):
        for opponent in ("easy", "medium", "perfect", "hotseat"):
            play(ann.post("/pizza", opponent=opponent), ann, moves=moves)
        play(ann.post("/pizza", opponent="easy", pile=40, max_bite=6), ann, moves=moves)
        play(bob.post("/reader", cards=4), bob, moves=moves)
    for moves in (1000, 3):
        for game in ("pizza", "duel"):
            for rated in (True, False):
                met = ann.meet(bob, game, rated=rated, seconds_per_move=FORTNIGHT)
                play(met, ann, bob, moves=moves)
    for games in (3, 1):
        session = ann.post("/sessions", purse=30_000)
        staked = [play(_bet(ann, session, number + 1), ann) for number in range(games)]
    _bet(minjun, minjun.post("/sessions", purse=5000, cards=4), 1)
    resigned = play(ann.meet(minjun, rated=True), ann, minjun, moves=2)
    ann.post(f"/matches/{resigned['id']}/resign")
    ann.post(f"/matches/{ann.meet(minjun)['id']}/resign")
    play(ann.meet(leaver, rated=True), ann, leaver)
    play(ann.meet(minjun, seconds_per_move=5), ann, minjun, moves=2)
    ann.meet(minjun, "duel", seconds_per_move=5)
    for moves in (1000, 3):
        pair = ann.meet(bob, rated=True, pair=True, menu=True, seconds_per_move=FORTNIGHT)
        play(pair, ann, bob, moves=moves)
    ann.post("/challenges", game="duel", opponent="bob")
    time.sleep(6)
    lost = play(ann.post("/pizza", opponent="perfect", pile=14, first=True), ann)
    return {"lost": lost["id"], "voided": [staked[0]["id"], resigned["id"]]}


def win_in_the_kitchen(caller, trial):
    """Wins the game that is under way, or else the next one. Returns the trial as it then is."""
    path = f"/rivals/{trial['rival']}/trials/{trial['number']}"
    if deal := trial["deal"]:
        start = solve(Pizza(deal["pile"], 3)).wins
        caller.post(f"{path}/games", number=len(trial["games"]) + 1, start=start)
    match = caller.get(f"/matches/{caller.get(path)['games'][-1]}")
    while match["legal"]:
        last = match["moves"][-1]["action"] if match["moves"] else 0
        match = caller.move(match["id"], best_bites(Pizza(match["left"], 3, last))[0])
    return caller.get(path)


def watch_at_court(caller, trial):
    path = f"/rivals/{trial['rival']}/trials/{trial['number']}"
    play(caller.post(f"{path}/games", number=len(trial["games"]) + 1, stake=100), caller)
    return caller.get(path)


def _a_ladder(site, browser, ann, bob):
    """Ann has beaten one rival and is at another, with two lessons begun. Bob is at court."""
    apprentice, cook = (ann.post(f"/rivals/{r}/trials", number=1) for r in ("apprentice", "cook"))
    while apprentice["status"] == "active":
        apprentice = win_in_the_kitchen(ann, apprentice)
    cook = win_in_the_kitchen(ann, cook)
    guard = bob.post("/rivals/guard/trials", number=1)
    for _ in range(3):
        guard = watch_at_court(bob, guard)
    for lesson, step, did in (("endings", 6, "3.3"), ("backwards", 2, "them.1")):
        site.submit(f"/learn/{lesson}/", {"step": step, "did": did}, browser).raise_for_status()
    return {"beaten": apprentice, "kitchen": cook, "court": guard}


def _a_guest(site):
    """One who walked in from the home page. Returns the login, and the game that is waiting."""
    browser = requests.Session()
    browser.get(site.url)
    fields = {
        "as_guest": 1,
        "opponent": "easy",
        "csrfmiddlewaretoken": browser.cookies["csrftoken"],
    }
    table = browser.post(f"{site.url}/pizza/", fields).url
    return {"login": login_of(browser), "match": table.split("/")[-2]}


def _a_room(site, hosts_browser, host, bob):
    """In its second round, with an account, three guests, a second device and an unused slip."""
    room = host.post("/rooms", name="Maths 3B")
    path = f"/rooms/{room['id']}"
    bob.post("/rooms/join", code=room["code"], nickname="Bobby")
    members = [bob]
    for nickname in ("Zoe", "Tom O'Neil", "서연"):
        joined = Caller(site.url, "").post("/rooms/join", code=room["code"], nickname=nickname)
        members.append(Caller(site.url, joined["token"]))
    site.submit(
        f"{path}/members/", {"names": "Marco", "checked": 1}, hosts_browser
    ).raise_for_status()
    for number, game, moves in ((1, "duel", 1000), (2, "pizza", 1)):
        dealt = host.post(f"{path}/rounds", number=number, game=game, seconds_per_move=FORTNIGHT)
        for table in dealt["round"]["tables"]:
            play(host.get(f"/matches/{table['match']}"), *members, moves=moves)
    slips = hosts_browser.get(f"{site.url}{path}/slips/").text
    codes = {unescape(name): code for code, name in re.findall(SLIP, slips, re.S)}
    second_device = requests.Session()
    site.submit("/rooms/", {"code": codes["Zoe"]}, second_device).raise_for_status()
    return {
        "id": room["id"],
        "tokens": [member.token for member in members],
        "points": points_in(host.get(path)),
        "codes": codes,
        "zoes_second_device": login_of(second_device),
    }


def points_in(room):
    return {member["nickname"]: member["points"] for member in room["members"]}


def told_to(caller):
    """What the API says of one player, apart from what time alone changes."""
    me = caller.get("/me")
    me["ratings"] = {game: [r["rating"], r["games"]] for game, r in me["ratings"].items()}
    matches = [match | {"deadline": None, "version": None} for match in _all(caller, "/matches")]
    return {"me": me, "matches": matches, "ledger": _all(caller, "/ledger")}


def _all(caller, path):
    pages = range(1, caller.get(path)["count"] // 20 + 2)
    return [item for page in pages for item in caller.get(f"{path}?page={page}")["items"]]


def main(manage, name):
    command = (manage.parent / ".venv" / "bin" / "python", manage)
    with TemporaryDirectory() as folder, Site(Path(folder, "data"), command) as site:
        site.first_start()
        callers = [site.join(each) for each in NAMES]
        browser = requests.Session()
        site.submit("/accounts/login/", {"username": "ann", "password": PASSWORD}, browser)
        script = BEHIND_THE_SCENES.format(**_every_kind(*callers))
        streak = site.run("shell", "--verbosity=0", "--command", A_STREAK)
        streak.check_returncode()
        stored = {
            "login": login_of(browser),
            "streak_of_three_at": streak.stdout.strip(),
            "guest": _a_guest(site),
            "ladder": _a_ladder(site, browser, *callers[:2]),
            "room": _a_room(site, browser, *callers[:2]),
        }
        site.run("shell", "--command", script).check_returncode()
        stored["told"] = {caller.token: told_to(caller) for caller in callers[:-1]}
        site.run("backup", FOLDER.resolve() / f"{name}.zip").check_returncode()
    (FOLDER / f"{name}.json").write_text(json.dumps(stored, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2])
