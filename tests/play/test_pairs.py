from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from games import audit
from games.models import Match, RatingChange, Series, Standing
from games.models.record import Record
from games.play import challenges, clocks, matches, meeting, pizza, players, voiding
from games.play.terms import Terms
from games.queries import profiles
from games.rules import menus
from tests.rules.test_menus import MENUS
from tests.tables import following, fresh, meet, move, pair, play, play_best, refused, resign


@pytest.fixture(autouse=True)
def _audited(db):
    yield
    assert audit.faults() == []


def scores():
    return dict(RatingChange.objects.filter(voided_after=None).values_list("player", "score"))


def run_out(time_machine):
    time_machine.move_to(timezone.now() + timedelta(minutes=1))
    clocks.tick()


def test_two_perfect_players_draw_every_pair_on_every_menu(ann, bob, monkeypatch):
    for menu in MENUS:
        monkeypatch.setattr(menus, "draw", lambda rng, menu=menu: menu)
        first = play_best(pair(ann, bob, menu=True))
        second = play_best(following(first))
        assert (second.match.pile, second.pizza().bites) == (first.match.pile, menu)
        assert second.player_ids == first.player_ids[::-1]
    assert set(Series.objects.values_list("status", "winner")) == {("finished", None)}
    assert (set(scores().values()), RatingChange.objects.count()) == ({0.5}, 2 * 10)
    assert profiles.record(ann.pk) == [profiles.Tally("pizza", "person", 0, 63, 0)]


@pytest.mark.parametrize(("second_loser", "score"), [("bob", 1), ("ann", 0.5)])
def test_resigning_loses_one_game_and_the_pair_is_rated_once(ann, bob, second_loser, score):
    second = following(resign(pair(ann, bob), bob))
    assert scores() == {}
    matches.resign(player_id={"ann": ann, "bob": bob}[second_loser].pk, code=second.match.code)
    assert (scores(), RatingChange.objects.count()) == ({ann.pk: score, bob.pk: 1 - score}, 2)


@pytest.mark.parametrize("how", ["resigning", "time"])
def test_before_two_moves_the_pair_is_called_off(ann, bob, how, time_machine):
    first = move(pair(ann, bob), 1)
    if how == "time":
        run_out(time_machine)
    else:
        matches.resign(player_id=ann.pk, code=first.match.code)
    assert (Series.objects.get().status, Match.objects.count(), scores()) == ("aborted", 1, {})


def test_running_out_of_time_in_the_first_game_loses_both(ann, bob, time_machine):
    late, other = play(pair(ann, bob), 1, 2).player_ids
    run_out(time_machine)
    assert (scores(), Match.objects.count()) == ({late: 0, other: 1}, 1)


def test_never_moving_in_the_second_game_loses_it(ann, bob, time_machine):
    first = pair(ann, bob)
    resign(first, first.seats[0].player)
    run_out(time_machine)
    assert scores() == {ann.pk: 0.5, bob.pk: 0.5}


@pytest.mark.parametrize("how", ["resigning", "time"])
def test_a_rated_single_game_cannot_be_called_off(ann, bob, how, time_machine):
    starter, other = (record := meet(ann, bob)).player_ids
    if how == "time":
        run_out(time_machine)
    else:
        matches.resign(player_id=starter, code=record.match.code)
    assert scores() == {starter: 0, other: 1}


@pytest.mark.parametrize("games_over", [0, 1, 2])
def test_a_pair_is_voided_whole(ann, bob, games_over):
    record = first = pair(ann, bob)
    for _ in range(games_over):
        record = following(resign(record, bob)) or record
    voiding.void(code=first.match.code, reason="staged")
    assert set(Match.objects.values_list("ending", flat=True)) == {"voided"}
    assert (Series.objects.get().status, scores()) == ("aborted", {})


def test_deleting_an_account_loses_both_games(ann, bob):
    play(pair(ann, bob), 1, 2)
    players.close_account(player_id=bob.pk)
    assert (scores(), Match.objects.filter(status="active").count()) == ({ann.pk: 1, bob.pk: 0}, 0)


@pytest.mark.parametrize(("rated", "is_pair"), [(True, True), (False, False)])
def test_a_rated_rematch_is_a_pair_and_a_menu_is_drawn_again(ann, bob, rated, is_pair):
    terms = Terms("pizza", rated, 30, menu=True)
    offered = challenges.offer(player_id=ann.pk, terms=terms)
    code = resign(meeting.accept(player_id=bob.pk, code=offered.code), bob).match.code
    meeting.rematch(player_id=ann.pk, code=code)
    again = Record.of(meeting.rematch(player_id=bob.pk, code=code).match)
    assert (again.format == "pair", again.pizza().menu in menus.chefs()) == (is_pair, True)


def test_a_win_on_a_menu_is_on_no_board_and_practice_keeps_the_menu(ann):
    while not Match.objects.filter(seats__player=ann, seats__result="won").exists():
        record = play_best(pizza.start(player_id=ann.pk, opponent="easy", bites=[1, 2, 6]))
    assert not Standing.objects.filter(board="easy").exists()
    assert pizza.retry(player_id=ann.pk, code=record.match.code, turn=1).pizza().bites == (1, 2, 6)


def test_the_first_game_cannot_be_practised_while_the_second_is_on(ann, bob):
    with refused("pair_not_over"):
        pizza.retry(player_id=ann.pk, code=play_best(pair(ann, bob)).match.code, turn=1)


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (lambda: Series.objects.update(winner=0), "it should be finished, with the winner None"),
        (lambda: Match.objects.filter(number=2).update(menu="123"), "different deals"),
    ],
)
def test_the_audit_finds_a_wrong_pair(ann, bob, damage, fault):
    second = play_best(following(play_best(pair(ann, bob))))
    with transaction.atomic():
        damage()
        assert fault in " ".join(audit.faults())
        transaction.set_rollback(True)
    assert not fresh(second).match.active
