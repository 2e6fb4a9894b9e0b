"""All that anyone else can fetch is the same, whichever card is waiting."""

import re

import pytest
from django.db import transaction
from django.test import Client
from django.utils import timezone

from games.models import Match, Notice
from games.play import sessions
from games.rivals.models import Trial
from games.rules import fairness
from tests.rivals import climbing
from tests.tables import api_client, bet, meet, move, page_client, resign, win_card_game

# Other tests cover these pages, and tracing thousands of them would double the time.
pytestmark = pytest.mark.no_cover

CSRF_TOKEN = re.compile(r'name="csrfmiddlewaretoken" value="\w+"')


def everything(clients, match):
    code, series = match.code, match.series
    paths = [
        "/", "/history/", "/lobby/", "/balance/", "/tells/", "/leaderboard/", "/waiting/",
        "/players/ann/", "/players/bob/", "/king-and-slave/",
        "/accounts/data.json", "/accounts/history.csv", "/accounts/ledger.csv",
        f"/matches/{code}/", f"/matches/{code}/?since=0", f"/sessions/{series.code}/",
        *(f"/matches/{code}/review/?step={step}" for step in range(4)),
        f"/matches/{code}/?part=1&since=0&seated=1", f"/matches/{code}/watch/?part=1&since=0",
        "/?part=1", "/lobby/?part=1",
        "/api/v1/matches", f"/api/v1/matches/{code}", f"/api/v1/matches/{code}/review",
        f"/api/v1/sessions/{series.code}",
        "/rivals/", "/rivals/king/", f"/trials/{series.code}/", "/learn/mixing/",
        "/api/v1/rivals", "/api/v1/rivals/king/trials/1",
        "/admin/games/series/", "/admin/games/series/?trial__habit_k=2",
        "/admin/games/match/", f"/admin/games/match/{match.pk}/change/",
        f"/admin/games/match/{match.pk}/void/", f"/admin/games/series/{series.pk}/change/",
        "/admin/games/match/?moves__action=citizen", "/admin/games/match/?secret__endswith=2",
        "/admin/games/match/?reader_chance__gt=0.5", "/admin/games/match/?q=citizen",
        "/admin/games/series/?matches__secret__endswith=2",
    ]  # fmt: skip
    export = {"action": "export_csv", "_selected_action": match.pk}
    seen = {}
    for who, client in clients.items():
        answers = {path: client.get(path, follow=True) for path in paths}
        answers["table"] = client.get(f"/matches/{code}/", headers={"HX-Request": "true"})
        answers["csv"] = client.post("/admin/games/match/", export)
        for path, answer in answers.items():
            assert answer.status_code < 500, path
            seen[who, path] = (answer.status_code, CSRF_TOKEN.sub("", answer.getvalue().decode()))
    return seen


@pytest.fixture
def others(bob, eve, as_staff, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    return {
        "bob": page_client(bob),
        "bob's token": api_client(bob),
        "spectator": page_client(eve),
        "visitor": Client(),
        "staff": as_staff,
    }


@pytest.mark.parametrize("then_resign", [pytest.param(False, marks=pytest.mark.drill), True])
def test_a_waiting_card_in_a_duel(ann, bob, others, then_resign):
    record = win_card_game(meet(ann, bob, "duel"), 0)
    seat = record.seat_of(ann.pk)
    move(move(record, "citizen", 0), "citizen", 1)
    owner, worlds = {"ann": api_client(ann)}, []
    for card in ("citizen", record.seats[seat].side):
        with transaction.atomic():
            move(record, card, seat)
            if then_resign:
                resign(record, bob)
            notices = list(Notice.objects.values_list("topics"))
            worlds.append(
                (everything(others, record.match), notices, everything(owner, record.match))
            )
            transaction.set_rollback(True)
    assert worlds[0][:2] == worlds[1][:2]
    # The comparison can fail: the card's owner does see the difference.
    assert worlds[0][2] != worlds[1][2]


def before_the_king(player):
    climbing.give(player, 1_000_000)
    return climbing.deal(climbing.begin(player, "king"), stake=100)


@pytest.mark.drill
@pytest.mark.parametrize(
    "start", [bet, before_the_king, lambda player: sessions.duel_reader(player_id=player.pk)]
)
def test_no_reveal_can_be_fetched_early(ann, others, start, monkeypatch):
    match = start(ann).match
    clients = others | {"ann": page_client(ann), "ann's token": api_client(ann)}
    shown = fairness.commitment(match.secret)
    monkeypatch.setattr(fairness, "commitment", lambda secret: shown)
    before = everything(clients, match)
    assert shown in before["ann", f"/matches/{match.code}/"][1]
    other_round = fairness.sealed_round(match.secret) % 5 + 1
    Match.objects.filter(pk=match.pk).update(secret=f"{'0' * 64}:{other_round}", reader_chance=0.9)
    assert everything(clients, match) == before


@pytest.mark.drill
@pytest.mark.parametrize("state", ["under way", "between games", "over"])
def test_no_habit_can_be_fetched_before_its_trial_is_over(ann, others, state):
    record, worlds = before_the_king(ann), []
    if state != "under way":
        resign(record, ann)
    if state == "over":
        climbing.leave(Trial.objects.get())
    clients = others | {"ann": page_client(ann), "ann's token": api_client(ann)}
    # A first visit leaves its mark on a login.
    everything(clients, record.match)
    for kind, k in (("favourite", 2), ("after_end", 0)):
        Trial.objects.update(habit_kind=kind, habit_k=k)
        worlds.append(everything(clients, record.match))
    differing = {who for who, path in worlds[0] if worlds[0][who, path] != worlds[1][who, path]}
    assert differing == ({"ann", "ann's token"} if state == "over" else set())
