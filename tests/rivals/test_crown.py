from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from games import audit
from games.models import Match, Player, Seat
from games.play import voiding
from games.queries.seats import seat_views
from games.rivals import queries
from games.rivals.ladder import RIVALS
from tests.factories import GuestFactory, MatchFactory
from tests.rivals.climbing import beat, give
from tests.tables import balance, page_client, text_of

PATH = sorted(RIVALS, key=lambda code: RIVALS[code].step)
CROWN = 'class="crown"'


def is_crowned(player):
    return Player.objects.get(pk=player.pk).is_crowned


def beat_all(player, order=PATH):
    give(player, 1_000_000)
    return [beat(player, rival) for rival in order]


def test_the_path_alternates_the_games_and_the_api_keeps_its_order(ann, as_ann):
    assert [rung.rival.code for rung in queries.path(ann.pk)] == PATH
    assert (PATH[:4], PATH[-1]) == (["apprentice", "guard", "cook", "jester"], "king")
    assert [rung.rival.code for rung in queries.rungs(ann.pk)][:3] == ["apprentice", "cook", "chef"]
    won = beat(ann, "apprentice")
    assert "Challenge The Guard" in text_of(as_ann.get(won.get_absolute_url()))


def test_the_win_that_completes_the_ladder_is_a_coronation_for_a_guest_too(db):
    client = page_client(guest := GuestFactory())
    assert client.get("/rivals/coronation/").url == "/rivals/"
    trials = [*beat_all(guest, PATH[::-1]), beat(guest, "guard")]
    crowning = ['id="coronation"' in client.get(t.get_absolute_url()).text for t in trials]
    assert crowning == [False] * (len(PATH) - 1) + [True, False]
    games = Match.objects.exclude(series=trials[-1].series).count()
    assert f"in {len(PATH)} trials and {games} games" in client.get("/rivals/coronation/").text
    assert "/rivals/coronation/" in client.get("/rivals/").text


def test_a_crown_stands_beside_the_name_until_a_void_leaves_a_rival_unbeaten(ann, bob):
    as_bob = page_client(bob)
    first, again = beat_all(ann)[1], beat(ann, "guard")
    table = MatchFactory(player=ann).match.get_absolute_url()
    pages = ["/leaderboard/", "/leaderboard/?board=rivals", "/players/ann/", table]
    for trial, stays in ((first, True), (again, False)):
        assert all(CROWN in as_bob.get(page).text for page in pages)
        voiding.void(code=trial.series.matches.first().code, reason="A test")
        assert is_crowned(ann) == stays
    assert not any(CROWN in as_bob.get(page).text for page in pages)
    assert list(audit.faults()) == []


def test_a_nickname_wears_no_crown(ann):
    ann.is_crowned = True
    seats = [Seat(index=0, player=ann), Seat(index=1, player=ann, name="Fox")]
    views = seat_views(Match(mode="people"), seats, None, None, holds_seat=False)
    assert [view.is_crowned for view in views] == [True, False]


def test_audit_misses_no_crown_and_the_upgrade_gives_past_winners_theirs(ann, bob, monkeypatch):
    beat_all(ann), beat_all(bob, PATH[:-1]), beat(bob, "guard")
    Player.objects.filter(pk=ann.pk).update(is_crowned=False)
    assert [fault.partition(":")[0] for fault in audit.faults()] == [f"Player {ann.pk}"]
    migration = import_module("games.rivals.migrations.0004_crown_past_winners")
    monkeypatch.setattr(migration, "RIVALS", len(PATH))
    migration.crown(apps, SimpleNamespace(connection=connection))
    assert (is_crowned(ann), is_crowned(bob), list(audit.faults())) == (True, False, [])


@pytest.mark.parametrize(
    ("back", "lands"),
    [("/rivals/guard/", "/rivals/guard/"), ("//example.org/", "/king-and-slave/")],
)
def test_a_broke_player_gets_the_refill_on_the_rivals_page_and_stays(ann, as_ann, back, lands):
    give(ann, -balance(ann))
    assert 'name="next" value="/rivals/guard/"' in as_ann.get("/rivals/guard/").text
    assert as_ann.post("/balance/refill/", {"next": back}).url == lands
    assert "Challenge The Guard" in text_of(as_ann.get("/rivals/guard/"))
