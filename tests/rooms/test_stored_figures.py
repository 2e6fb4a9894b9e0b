"""A game is judged once, when it ends."""

from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection

from games import audit
from games.models import Match, Move
from games.play import voiding
from games.rooms.models import Choice
from games.rooms.play import rooms, rounds
from games.rooms.queries import results
from games.rules import review
from tests.rooms.lessons import play_round, pupils, start
from tests.tables import move, page_client, text_of

FIELDS = ("place", "game_number", "seat", "turn", "hit", "chance", "left", "last", "bite")


def test_no_page_judges_a_game_again(room, as_ann, monkeypatch):
    member, _rival = pupils(room, 2)
    play_round(room)
    monkeypatch.delattr(review, "judge")
    assert "Winning bites found" in text_of(page_client(member.player).get(room.get_absolute_url()))
    assert as_ann.get(f"/rooms/{room.key}/results/").status_code == 200
    for step in range(1, 6):
        shown = as_ann.post(f"/rooms/{room.key}/show/?part=1", {"slide": f"classic-{step}"})
        assert shown.status_code == 200


def test_the_migration_gives_an_old_room_the_same_figures(room):
    pupils(room, 7)
    for seed, options in enumerate([{}, {"contest": "duel"}, *[{"menu": True}] * 4]):
        play_round(room, seed=seed, **options)
    voiding.void(code=Match.objects.first().code, reason="Swapped phones")
    for ending in (lambda: rounds.end(room, 7), lambda: None):
        people = next(each for each in start(room, "duel") if len(each.player_ids) == 2)
        move(move(move(people, "citizen", 0), "citizen", 1), "king", 0)
        ending()
    stored = set(Choice.objects.values_list(*FIELDS))
    Choice.objects.all().delete()
    migration = import_module("games.rooms.migrations.0006_judge_old_games")
    migration.judge(apps, SimpleNamespace(connection=connection))
    assert (set(Choice.objects.values_list(*FIELDS)), audit.faults()) == (stored, [])
    assert len(stored) > 100


def test_voiding_takes_the_figures_of_both_games_back(room):
    pupils(room, 2)
    play_round(room)
    assert set(Choice.objects.values_list("game_number", flat=True)) == {1, 2}
    voiding.void(code=Match.objects.first().code, reason="Swapped phones")
    assert not Choice.objects.exists()


def test_the_audit_checks_the_figures_and_survives_a_broken_move(room):
    pupils(room, 2)
    play_round(room)
    choice = Choice.objects.first()
    Choice.objects.filter(pk=choice.pk).update(hit=not choice.hit)
    (fault,) = audit.faults()
    assert f"{choice.place.member.key} has figures that their moves do not give" in fault
    Move.objects.filter(turn=1).update(action="9")
    assert any("do not replay" in fault for fault in audit.faults())


def test_a_members_habits_outlast_the_rounds_on_their_page(room):
    member, _rival = pupils(room, 2)
    play_round(room, "duel")
    rooms.show(room, "cards-1", reveals="cards")
    for number in range(results.ROUNDS_SHOWN):
        start(room)
        rounds.end(room, number + 2)
    assert "special card?" in text_of(page_client(member.player).get(room.get_absolute_url()))


def test_an_old_room_shows_its_latest_rounds_and_loses_none(room, as_ann):
    member, _rival = pupils(room, 2)
    for number in range(1, results.ROUNDS_SHOWN + 3):
        start(room)
        rounds.end(room, number)
    assert [each.round.number for each in results.of_member(member)] == list(range(14, 2, -1))
    pages = [as_ann.get(f"/rooms/{room.key}/results/?page={page}") for page in (1, 2)]
    shown = [[each.number for each in page.context["results"].rounds] for page in pages]
    assert shown == [list(range(14, 2, -1)), [2, 1]]
    heading = as_ann.get(f"/rooms/{room.key}/results.csv").getvalue().decode().split()[0]
    assert heading.count("_points") == 14
