import json

import pytest
from django.test import Client

from games.rivals.ladder import RIVALS
from games.rules.pizza import deal
from games.rules.solver import best_bites, solve
from tests.rivals.climbing import beat, begin, stake_on
from tests.tables import api_client, balance, call

GUARD, COOK = "/rivals/guard/trials", "/rivals/cook/trials"


def get(client, path):
    return client.get(f"/api/v1{path}").json()


def test_a_program_beats_the_chef(ann_api):
    trial = call(ann_api, "/rivals/chef/trials", {"number": 1}).json()
    while trial["deal"]:
        game = deal(trial["deal"]["pile"], menu=trial["deal"]["bites"])
        choice = {"number": len(trial["games"]) + 1, "start": solve(game).wins}
        match = call(ann_api, "/rivals/chef/trials/1/games", choice).json()
        assert get(ann_api, "/rivals/chef/trials/1")["deal"] is None
        while match["status"] == "active":
            for move in match["moves"][game.turn - 1 :]:
                game = game.play(move["action"])
            bite = {"turn": match["turn"], "action": best_bites(game)[0]}
            match = call(ann_api, f"/matches/{match['id']}/moves", bite).json()
        trial = get(ann_api, "/rivals/chef/trials/1")
    assert (trial["status"], len(trial["games"])) == ("won", 3)
    rivals = get(ann_api, "/rivals")
    assert rivals["count"] == len(RIVALS)
    assert rivals["items"][2] == {"rival": "chef", "game": "pizza", "beaten": True, "trials": 1}
    assert get(Client(), "/rivals")["items"][2]["trials"] == 0
    assert get(Client(), "/leaderboard?board=rivals")["items"] == [
        {"rank": 1, "username": "ann", "value": 1}
    ]


def test_a_trial_at_court_and_every_repeat_of_it(ann, ann_api):
    trial = call(ann_api, GUARD, {"number": 1}).json()
    assert trial == call(ann_api, GUARD, {"number": 1}).json()
    assert trial == {
        "rival": "guard", "number": 1, "status": "active", "games": [], "deal": None,
        "purse": 10_000, "target": 200_000, "most": 10_000, "rounds": [], "habit": None,
    }  # fmt: skip
    match, again = (call(ann_api, f"{GUARD}/1/games", {"number": 1, "stake": 300}) for _ in "12")
    assert (match.json(), balance(ann)) == (again.json(), 99_700)
    assert [match.json()[name] for name in ("side", "session", "next")] == ["slave", None, None]
    assert get(ann_api, "/me")["session"] is None
    assert ann_api.get(f"/api/v1/sessions/{ann.series.get().code}").status_code == 404
    reveal = call(ann_api, f"/matches/{match.json()['id']}/resign").json()["reveal"]
    left, again = (call(ann_api, f"{GUARD}/1/leave").json() for _ in "12")
    assert left == again == call(ann_api, GUARD, {"number": 1}).json()
    assert (left["status"], left["rounds"], left["most"]) == ("lost", [int(reveal[-1])], 0)
    assert (left["habit"]["kind"], left["habit"]["follows"]) == ("favourite", 0.8)


@pytest.mark.parametrize(
    ("path", "body", "status", "code"),
    [
        ("/rivals/nobody/trials", {"number": 1}, 404, "no_such_rival"),
        ("/rivals/chef/trials", {}, 422, "invalid"),
        ("/rivals/chef/trials", {"number": 0}, 422, "invalid"),
        ("/rivals/chef/trials", {"number": "1"}, 422, "invalid"),
        ("/rivals/chef/trials", {"number": 2}, 409, "future_trial"),
        (COOK, {"number": 2}, 409, "trial_open"),
        ("/rivals/jester/trials", {"number": 1}, 409, "session_open"),
        ("/sessions", {"purse": 100}, 409, "session_open"),
        (f"{COOK}/2/games", {"number": 1, "start": True}, 404, "no_such_trial"),
        (f"{COOK}/{10**30}/leave", {}, 404, "no_such_trial"),
        (f"{COOK}/1/games", {"number": 1}, 422, "start_needed"),
        (f"{COOK}/1/games", {"number": 1, "start": True, "stake": 100}, 422, "start_needed"),
        (f"{COOK}/1/games", {"number": 1, "start": 1}, 422, "invalid"),
        (f"{COOK}/1/games", {"number": 1, "start": False}, 409, "stale_start"),
        (f"{COOK}/1/games", {"number": 2, "start": False}, 409, "game_under_way"),
        (f"{COOK}/1/leave", {}, 409, "game_under_way"),
        (f"{GUARD}/1/games", {"number": 2, "start": True}, 422, "stake_needed"),
        (f"{GUARD}/1/games", {"number": 2, "stake": 100, "side": "king"}, 422, "invalid"),
        (f"{GUARD}/1/games", {"number": 2, "stake": 0}, 422, "stake_too_small"),
        (f"{GUARD}/1/games", {"number": 2, "stake": -100}, 422, "amount_negative"),
        (f"{GUARD}/1/games", {"number": 2, "stake": 150}, 422, "amount_unit"),
        (f"{GUARD}/1/games", {"number": 2, "stake": 37_600}, 422, "stake_past_target"),
        (f"{GUARD}/1/games", {"number": 2, "stake": 10**30}, 422, "stake_over_purse"),
        (f"{GUARD}/1/games", {"number": 1, "stake": 100}, 409, "stale_bet"),
        (f"{GUARD}/1/games", {"number": 3, "stake": 100}, 409, "future_game"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(ann, ann_api, path, body, status, code):
    begin(ann, "cook"), call(ann_api, f"{COOK}/1/games", {"number": 1, "start": True})
    stake_on(begin(ann, "guard"), 10_000, wins=True)
    answer = call(ann_api, path, body)
    assert (answer.status_code, answer.json()["code"]) == (status, code)
    assert (ann.trials.count(), ann.seats.count(), balance(ann)) == (2, 2, 140_000)


def test_a_short_balance_is_told_by_how_much(ann_api):
    answer = call(ann_api, "/rivals/mimic/trials", {"number": 1})
    assert (answer.status_code, answer.json()["code"]) == (422, "purse_short")
    assert "150,000 won short" in answer.json()["message"]


def test_trials_are_each_players_own(ann, bob):
    begin(ann, "guard")
    assert get(api_client(bob), f"{GUARD}/1")["code"] == "no_such_trial"


def test_the_download_has_trials_and_lessons_and_no_trial_among_its_sessions(ann, as_ann):
    beat(ann, "guard"), begin(ann, "jester")
    as_ann.post("/learn/mixing/", {"step": 2, "did": "4"})
    data = json.loads(as_ann.get("/accounts/data.json").getvalue())
    assert [(t["status"], bool(t["habit"])) for t in data["trials"]] == [
        ("won", True),
        ("active", False),
    ]
    assert data["sessions"] == []
    assert data["lessons"] == [{"lesson": "mixing", "steps_done": 2, "finished": False}]
