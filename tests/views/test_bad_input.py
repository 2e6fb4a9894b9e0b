import pytest
from django.db import OperationalError, connection

from games.models import Move
from games.play import records
from games.views.urls import urlpatterns
from tests.tables import bet, call, fresh, hotseat, meet, offer, resign

FIELDS = [
    "turn", "action", "since", "version", "step", "from", "page", "board", "cards", "max_bite",
    "pile", "first", "opponent", "name", "name_a", "purse", "stake", "side", "number", "game",
    "result", "audience", "seconds_per_move", "withdraw", "next", "username", "password",
]  # fmt: skip


@pytest.mark.parametrize("junk", ["", "\0", "-1", "0", "²", "9" * 1500, "'\"<>%(a)s{0}", "\n"])
def test_no_page_breaks_on_junk(ann, bob, as_ann, junk):
    staked = resign(bet(ann), ann).match
    codes = [staked.code, staked.series.code, hotseat(ann).match.code, offer(bob).code, "none"]
    codes.append(resign(meet(ann, bob), bob).match.code)
    routes = [f"/{pattern.pattern}".replace("<str:name>", "bob") for pattern in urlpatterns]
    for path in sorted({route.replace("<slug:code>", code) for route in routes for code in codes}):
        for send in (as_ann.get, as_ann.post):
            assert send(path, dict.fromkeys(FIELDS, junk)).status_code < 500, path


@pytest.mark.parametrize(
    "path", ["/nowhere", "/matches/none/", "/players/nobody/", "/players/%00/"]
)
def test_unknown_addresses_get_the_sites_own_page(client, db, path):
    page = client.get(path)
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
