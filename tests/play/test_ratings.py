from datetime import timedelta

import pytest
from django.utils import timezone

from games import audit
from games.models import Standing
from games.play import voiding
from games.queries import profiles
from tests.tables import meet, resign, win_card_game


def rating(player, contest="pizza"):
    return profiles.ratings(player.pk)[contest]


def test_a_first_result(ann, bob):
    resign(meet(ann, bob), bob)
    assert (rating(ann).rating, rating(ann).deviation) == pytest.approx((1662.31, 290.32), abs=0.01)
    assert rating(bob).rating == pytest.approx(1337.69, abs=0.01)
    assert (rating(ann).games, rating(ann).provisional, rating(ann, "duel").games) == (1, True, 0)


def test_a_casual_game_is_not_rated(ann, bob):
    resign(meet(ann, bob, rated=False), bob)
    assert rating(ann).games == 0


def test_deviation_grows_with_absence(ann, bob, time_machine):
    resign(meet(ann, bob), bob)
    time_machine.move_to(timezone.now() + timedelta(days=100))
    assert rating(ann).strength().deviation == pytest.approx(308.46, abs=0.05)


def test_the_board_needs_five_results(ann, bob):
    for results in range(1, 6):
        last = resign(meet(ann, bob), bob)
        assert Standing.objects.filter(board="pizza").count() == (2 if results == 5 else 0)
    voiding.void(code=last.match.code, reason="staged")
    assert not Standing.objects.filter(board="pizza").exists()


def test_only_ten_results_a_day_between_the_same_two(ann, bob, eve, time_machine):
    for _ in range(9):
        resign(meet(ann, bob), bob)
    tenth, eleventh = meet(bob, ann, "duel"), meet(ann, bob)
    assert (tenth.match.rated, eleventh.match.rated, eleventh.match.rating_capped) == (
        True,
        False,
        True,
    )
    resign(eleventh, bob)
    assert rating(ann).games == 9
    assert meet(ann, eve).match.rated
    time_machine.move_to(timezone.now() + timedelta(hours=25))
    assert meet(ann, bob).match.rated


def test_voiding_takes_back_that_results_points_alone(ann, bob, eve):
    first = resign(meet(ann, bob), bob)
    after_first = rating(ann).rating
    resign(meet(ann, eve), eve)
    second_gain = rating(ann).rating - after_first
    voiding.void(code=first.match.code, reason="staged")
    assert (rating(ann).rating, rating(ann).games) == (pytest.approx(1500 + second_gain), 1)
    assert (rating(bob).rating, rating(bob).deviation) == pytest.approx((1500, 350))
    resign(meet(ann, bob), ann)
    assert audit.faults() == []


def test_voiding_any_game_of_a_duel_voids_the_duel(ann, bob):
    first = meet(ann, bob, "duel")
    win_card_game(win_card_game(first, 0), 0)
    assert rating(ann, "duel").games == 1
    voiding.void(code=first.match.code, reason="staged")
    assert (rating(ann, "duel").games, profiles.record(ann.pk)) == (0, [])
    assert audit.faults() == []
