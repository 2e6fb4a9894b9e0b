from functools import partial

import pytest
from django.db import OperationalError, connection, transaction
from django.test import Client

from games.models import Move
from games.play import records
from games.urls import urlpatterns
from tests.factories import MatchFactory, SessionFactory
from tests.sites import PASSWORD
from tests.tables import bet, call, fresh, hotseat, meet, move, offer, page_client, resign

JUNK = ["", "\0", "-1", "0", "²", "9" * 1500, "'\"<>%(a)s{0}", "\n"]


@pytest.fixture
def forms(ann, bob):
    """Each address with fields that it accepts, so that one spoilt field gets all the way in."""
    practice = move(MatchFactory(player=ann, opponent="easy", pile=30, first=True), 1).match
    over, met = hotseat(ann, 1, 3, 2, 1, 3, 2).match.code, resign(meet(ann, bob), bob).match.code
    session, playing = (
        SessionFactory(player=ann, purse=5000).code,
        f"/matches/{practice.code}",
    )
    terms = {
        "game": "duel",
        "seconds_per_move": 30,
        "rated": 1,
        "games": 2,
        "max_bite": 4,
        "cards": 4,
    }
    names = {"name_a": "A", "name_b": "B", "bites": "126"}
    return [
        (
            "post",
            "/pizza/",
            {"opponent": "hotseat", "pile": 20, "first": "me", "max_bite": 4} | names,
        ),
        ("post", f"/sessions/{session}/", {"number": 1, "side": "king", "stake": 100}),
        ("get", f"/sessions/{session}/", {"number": 1, "side": "king", "stake": 100}),
        ("post", "/reader/", {"cards": 4}),
        ("post", "/lobby/", terms | {"audience": "link", "opponent": "bob"}),
        ("post", f"{playing}/moves/?part=1", {"turn": 3, "action": 1, "since": 2}),
        ("post", f"{playing}/undo/", {"version": practice.version}),
        ("post", f"{playing}/resign/", {"free": ""}),
        ("get", f"{playing}/", {"part": 1, "since": 0, "version": 1, "seated": 1}),
        ("get", f"{playing}/watch/", {"part": 1, "since": 0, "version": 1, "lang": "it"}),
        ("post", f"/matches/{over}/retry/", {"turn": 3}),
        ("get", f"/matches/{over}/review/", {"step": 2, "from": 1}),
        ("post", f"/matches/{met}/rematch/", {"withdraw": "", "accept": ""}),
        (
            "get",
            "/history/",
            {"game": "pizza", "result": "won", "opponent": "dealer", "name": "b", "page": 1},
        ),
        ("get", "/leaderboard/", {"board": "pizza", "page": 1}),
        ("get", "/strategy/", {"max_bite": 4, "bites": "126"}),
        ("get", "/tells/", {"cards": 4}),
        ("post", "/players/bob/block/", {"blocked": "no"}),
    ]


@pytest.mark.parametrize("junk", JUNK, ids=range(len(JUNK)))
def test_no_form_breaks_on_one_spoilt_field(bob, as_ann, forms, junk):
    new = {
        "username": "zoe",
        "password1": PASSWORD,
        "password2": PASSWORD,
        "email": "",
        "next": "/",
    }
    cases = [(lambda: as_ann, *form) for form in forms] + [
        (partial(page_client, bob), "post", "/king-and-slave/", {"purse": 500, "cards": 4}),
        (Client, "post", "/accounts/signup/", new),
        (
            Client,
            "post",
            "/accounts/login/",
            {"username": "bob", "password": PASSWORD, "next": "/"},
        ),
    ]
    for browser, method, path, fields in cases:
        for spoilt in [{}, *({name: junk} for name in fields)]:
            with transaction.atomic():
                status = getattr(browser(), method)(path, fields | spoilt).status_code
                transaction.set_rollback(True)
            allowed = (200, 204, 302, 400, 404, 422) if spoilt else (200, 302)
            assert status in allowed, (path, spoilt)


def test_no_address_breaks_on_the_wrong_kind_of_id(ann, bob, as_ann):
    staked = resign(bet(ann), ann).match
    codes = [staked.code, staked.series.code, hotseat(ann).match.code, offer(bob).code, "none"]
    codes.append(resign(meet(ann, bob), bob).match.code)
    routes = [f"/{pattern.pattern}".replace("<str:name>", "bob") for pattern in urlpatterns]
    for path in sorted({route.replace("<slug:code>", code) for route in routes for code in codes}):
        for send in (as_ann.get, as_ann.post):
            assert send(path).status_code in (200, 302, 403, 404, 405, 409, 422), path


@pytest.mark.parametrize(
    "path", ["/nowhere", "/matches/none/", "/players/nobody/", "/players/%00/"]
)
def test_unknown_addresses_get_the_sites_own_page(as_ann, path):
    page = as_ann.get(path)
    assert (page.status_code in (400, 404), "Back to the games" in page.text) == (True, True)
    assert page["Content-Security-Policy"].startswith("default-src 'self'")


def test_a_failure_halfway_leaves_no_half_written_move(ann, ann_api, monkeypatch):
    def disk_full(*args):
        assert Move.objects.exists()
        raise OperationalError("database or disk is full")

    record = bet(ann)
    monkeypatch.setattr(records, "save", disk_full)
    answer = call(ann_api, f"/matches/{record.match.code}/moves", {"turn": 1, "action": "king"})
    assert (answer.status_code, answer.json()["code"]) == (503, "storage_unavailable")
    assert fresh(record).steps == []


def test_healthz_checks_the_database(client, db):
    def unreachable(*args):
        raise OperationalError("unreachable")

    assert client.get("/healthz").status_code == 200
    with connection.execute_wrapper(unreachable):
        assert client.get("/healthz").status_code == 503
