"""Three years of days, against a search that shares nothing with the site's solver."""

from datetime import date, timedelta
from functools import cache

from games.daily.rules import day

DATES = [date(2026, 12, 1) + timedelta(days=n) for n in range(3 * 366)]


def options(left, last, menu):
    return [bite for bite in menu if bite != last and bite <= left] or [0]


@cache
def outlook(left, last, menu):
    """Whether the player to move wins, and how many turns the game lasts at best play."""
    if left == 0:
        return True, 0
    after = [outlook(left - bite, bite, menu) for bite in options(left, last, menu)]
    wins = [turns for rival_wins, turns in after if not rival_wins]
    return (True, 1 + min(wins)) if wins else (False, 1 + max(turns for _, turns in after))


@cache
def random_wins(left, last, menu):
    """Against a computer that takes a win, and otherwise holds out for longest."""
    if left == 0:
        return 1
    total = 0
    for bite in (legal := options(left, last, menu)):
        computer_wins, turns = outlook(left - bite, bite, menu)
        if not computer_wins:
            replies = [(left - bite - r, r, menu) for r in options(left - bite, bite, menu)]
            longest = [reply for reply in replies if outlook(*reply)[1] == turns - 1]
            total += sum(random_wins(*reply) for reply in longest) / len(longest)
    return total / len(legal)


def test_every_course_is_won_for_the_starter_and_the_last_is_not_won_by_luck():
    for _date, menu, piles in map(day, DATES):
        assert (menu[:2], 3 <= len(menu) <= 5) == ((1, 2), True)
        assert 11 <= piles[0] < piles[1] < piles[2] <= 100
        for pile in piles:
            assert outlook(pile, 0, menu)[0]
            assert any(outlook(pile - bite, bite, menu)[0] for bite in menu)
        assert 0 < random_wins(piles[2], 0, menu) < 1 / 20


def test_no_menu_comes_twice_within_four_weeks():
    menus = [day(each).bites for each in DATES]
    assert {len(set(menus[start : start + 29])) for start in range(len(menus) - 28)} == {29}
    assert len(set(menus)) == 34
    # That one is also a house rule, whose table is never withheld.
    assert (1, 2, 3, 4, 5) not in menus


def test_a_past_day_stays_as_it_was_played():
    assert day(date(2026, 12, 25))[1:] == ((1, 2, 3, 9), (16, 23, 37))
