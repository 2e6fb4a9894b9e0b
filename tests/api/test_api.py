from hashlib import sha256

import pytest
from django.test import Client

from games.models import Match
from games.models.record import Record
from tests.factories import PASSWORD
from tests.tables import api_client, call, hotseat, text_of, win_card_game


def error_of(answer):
    assert set(answer.json()) == {"code", "message"}
    return answer.status_code, answer.json()["code"]


def test_a_token_names_its_player(ann, client):
    assert error_of(call(client, "/tokens", {"username": "ann", "password": "x"})) == (
        401,
        "wrong_password",
    )
    token = call(client, "/tokens", {"username": "ANN", "password": PASSWORD}).json()["token"]
    new = {"rating": 1500, "deviation": 350, "games": 0, "provisional": True}
    me = client.get("/api/v1/me", headers={"Authorization": f"Bearer {token}"}).json()
    assert me == {
        "username": "ann",
        "balance": 100_000,
        "ratings": {"pizza": new, "duel": new},
        "session": None,
    }


def test_a_login_cookie_is_no_token(as_ann):
    assert error_of(call(as_ann, "/pizza", {"opponent": "easy"})) == (401, "unauthorized")


def test_pizza(ann_api, bob, client):
    match = call(ann_api, "/pizza", {"opponent": "hotseat", "pile": 12}).json()
    moves = f"/matches/{match['id']}/moves"
    for turn, bite in enumerate([1, 3, 2, 1, 3], 1):
        match = call(ann_api, moves, {"turn": turn, "action": bite}).json()
    assert [match[key] for key in ("seat", "turn", "left", "legal", "version")] == [
        1,
        6,
        2,
        [1, 2],
        6,
    ]
    assert call(ann_api, moves, {"turn": 5, "action": 3}).json() == match
    assert error_of(call(ann_api, moves, {"turn": 5, "action": 2})) == (409, "stale_turn")
    assert error_of(call(ann_api, moves, {"turn": 6, "action": 3})) == (422, "bite_repeated")
    assert error_of(call(api_client(bob), moves, {"turn": 6, "action": 1})) == (
        403,
        "not_your_match",
    )
    watched = client.get(f"/api/v1/matches/{match['id']}").json()
    assert watched == match | {"seat": None, "legal": []}
    end = call(ann_api, moves, {"turn": 6, "action": 1}).json()
    assert (end["status"], end["winner"], end["moves"][-2]) == (
        "finished",
        0,
        {"turn": 7, "seat": 0, "action": 0},
    )
    review = ann_api.get(f"/api/v1/matches/{match['id']}/review").json()["moves"]
    assert (review[4]["winning"], review[5]["winning"], review[5]["blunder"]) == ([3], [], False)


def test_a_session(ann_api, computer_round):
    computer_round(2)
    session = call(ann_api, "/sessions", {"purse": 50_000}).json()
    wager, bets = {"number": 1, "side": "slave", "stake": 30_000}, f"/sessions/{session['id']}/bets"
    match = call(ann_api, bets, wager).json()
    assert call(ann_api, bets, wager).json() == match
    assert ann_api.get("/api/v1/me").json()["session"] == match["session"] == session["id"]
    assert (match["legal"], match["reveal"], match["payout"]) == (["citizen", "slave"], None, None)
    for turn, card in enumerate(["citizen", "slave"], 1):
        end = call(ann_api, f"/matches/{match['id']}/moves", {"turn": turn, "action": card}).json()
    assert (end["payout"], end["reveal"][-2:]) == (300_000, ":2")
    assert sha256(end["reveal"].encode()).hexdigest() == match["commitment"]
    after = ann_api.get(f"/api/v1/sessions/{session['id']}").json()
    assert after == session | {"purse": 320_000, "wins": 1, "matches": [match["id"]]}
    ledger = ann_api.get("/api/v1/ledger").json()
    assert (ledger["count"], ledger["items"][0]["match"]) == (3, match["id"])
    board = ann_api.get("/api/v1/leaderboard?board=balance").json()
    assert board == {"items": [{"rank": 1, "username": "ann", "value": 370_000}], "count": 1}


def test_a_duel_by_challenge(ann_api, bob):
    challenge = call(
        ann_api, "/challenges", {"game": "duel", "rated": True, "seconds_per_move": 5}
    ).json()
    accept = f"/challenges/{challenge['id']}/accept"
    assert challenge["url"] == f"http://testserver/challenges/{challenge['id']}/"
    assert error_of(call(ann_api, accept)) == (422, "own_challenge")
    first = call(api_client(bob), accept).json()
    assert ann_api.get(f"/api/v1/challenges/{challenge['id']}").json()["match"] == first["id"]
    second = win_card_game(Record.of(Match.objects.get()), 0)
    assert ann_api.get(f"/api/v1/matches/{first['id']}").json()["next"] == second.match.code
    end = call(ann_api, f"/matches/{second.match.code}/resign").json()
    assert (end["number"], end["duel"]) == (2, {"status": "finished", "winner": first["seat"]})


def test_lists_have_pages(ann, ann_api):
    for _ in range(21):
        hotseat(ann, 2)
    pages = [ann_api.get("/api/v1/matches", {"page": page}).json() for page in (1, 2, 3)]
    assert [(len(page["items"]), page["count"]) for page in pages] == [(20, 21), (1, 21), (0, 21)]
    assert pages[1]["items"][0]["left"] == 10


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ('{"opponent": "easy", "pile": 10}', 422, "pile"),
        ('{"opponent": "easy", "pile": true}', 422, "pile"),
        ('{"opponent": "easy", "piles": 12}', 422, "piles"),
        ('{"opponent": "\\ud800"}', 422, "opponent"),
        ('{"\\ud800": 1}', 422, "body"),
        ("[]", 422, "body"),
        ("", 422, "body"),
        ("{", 400, "JSON"),
        ("[" * 60_000, 400, "JSON"),
        (" " * 70_000, 413, "more data"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_body_names_the_cause(ann_api, body, status, cause):
    answer = ann_api.post("/api/v1/pizza", body, content_type="application/json")
    assert (error_of(answer)[0], cause in answer.json()["message"]) == (status, True)


def test_every_error_has_the_same_shape(ann_api):
    assert error_of(ann_api.get("/api/v1/nowhere")) == (404, "not_found")
    assert error_of(ann_api.get("/api/v1/matches/none")) == (404, "no_such_match")
    assert error_of(ann_api.delete("/api/v1/me")) == (405, "method_not_allowed")
    wrong = Client(headers={"Authorization": "Bearer wrong"})
    assert error_of(wrong.get("/api/v1/leaderboard")) == (401, "unauthorized")


def test_the_reference_page_lists_every_call(client, db):
    page = text_of(client.get("/api/v1/docs"))
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    assert len(paths) >= 14
    assert all(f"{method.upper()} {path} " in page for path in paths for method in paths[path])


def test_a_challenge_has_an_address_for_phones(ann_api, settings):
    settings.NETWORK_URL, settings.ALLOWED_HOSTS = "http://192.168.1.5:8000", ["*"]
    code = call(ann_api, "/challenges", {"game": "pizza"}).json()["id"]
    challenge = ann_api.get(f"/api/v1/challenges/{code}", headers={"Host": "127.0.0.1:8000"})
    assert challenge.json()["url"] == f"http://192.168.1.5:8000/challenges/{code}/"


def test_challenges_all_fit_on_the_first_page(ann_api):
    call(ann_api, "/challenges", {"game": "pizza"})
    pages = [ann_api.get("/api/v1/challenges", {"page": page}).json() for page in (1, 2)]
    assert [(len(page["items"]), page["count"]) for page in pages] == [(1, 1), (0, 1)]
