"""The debrief against a count made from the stored moves, with the solution as a formula."""

import csv
import re
from collections import Counter
from fractions import Fraction
from io import StringIO
from math import comb

import pytest

from games.models import Match
from games.rooms.pages import slides
from games.rooms.play import rounds
from tests.rooms.lessons import play_round, pupils, start
from tests.tables import move, page_client, text_of


def is_lost(left, last):
    if left <= 1:
        return left == 1 and last != 1
    return (
        left % 4 == 2 or (left % 4, last) == (1, 3) or (left % 4 == 3 and left >= 7 and last == 1)
    )


def bites_by_members():
    for match in Match.objects.filter(game="pizza").order_by("pk"):
        names = dict(match.seats.values_list("index", "name"))
        left, last, number = match.pile, 0, match.series.places.first().round.number
        for step in match.moves.order_by("turn"):
            legal = [bite for bite in (1, 2, 3) if bite != last and bite <= left]
            good = [bite for bite in legal if is_lost(left - bite, bite)]
            if good and names[step.seat]:
                right, real = int(step.action) in good, good != legal
                yield number, names[step.seat], left, last, right, real
            left, last = left - int(step.action), int(step.action)


def tally(rows):
    rows = list(rows)
    asked, right = Counter(key for key, _ in rows), Counter(key for key, ok in rows if ok)
    return {str(key): (right[key], asked[key]) for key in asked}


def charted(bars):
    return {bar.label: (bar.times, bar.out_of) for bar in bars if bar.out_of}


@pytest.fixture
def lesson(room):
    everyone = pupils(room, 7)
    for seed, contest in enumerate(["pizza", "duel", "pizza", "duel", "duel"]):
        play_round(room, contest, seed)
    return everyone


def test_the_pizza_figures_and_the_csv_equal_a_count(room, lesson, as_ann):
    bites = list(bites_by_members())
    by_pile, by_round, question = (slides.draw(room, f"classic-{n}").shows for n in (1, 2, 3))
    assert charted(by_pile["bars"]) == tally((left, ok) for _, _, left, _, ok, _ in bites)
    assert charted(by_round["bars"]) == tally((n, ok) for n, _, _, _, ok, real in bites if real)

    wrong = {(name, left, last) for _, name, left, last, ok, _ in bites if not ok}
    missed, game = Counter(each[1:] for each in wrong), question["game"]
    assert missed[game.left, game.last] == question["missed"].wrong_members == max(missed.values())

    text = as_ann.get(f"/rooms/{room.key}/results.csv").getvalue().decode("utf-8-sig")
    rows = list(csv.DictReader(StringIO(text)))
    own = tally((name, ok) for n, name, _, _, ok, real in bites if real and n == 3)
    in_file = {r["nickname"]: (int(r["round_3_right"]), int(r["round_3_choices"])) for r in rows}
    assert {name: each for name, each in in_file.items() if each[1]} == own
    for row in rows:
        assert int(row["points"]) == sum(int(row[f"round_{n}_points"]) for n in range(1, 6))

    right, choices = own[lesson[0].nickname]
    page = page_client(lesson[0].player).get(room.get_absolute_url())
    assert f"Winning bites found: {right} of {choices}" in text_of(page)


def test_the_card_figures_equal_a_count_and_leave_a_hidden_card_out(room, lesson):
    games = list(Match.objects.filter(game="king_and_slave"))
    people = next(record for record in start(room, "duel") if len(record.player_ids) == 2)
    move(people, "king", 0)
    rounds.end(room, 6)

    for side, bars in slides.draw(room, "cards-1").shows["sides"]:
        seats = [s for game in games for s in game.seats.filter(side=side, bot="")]
        shown = [m for seat in seats for m in seat.match.moves.filter(seat=seat.index)]
        assert charted(bars) == tally((m.turn, m.action == side) for m in shown)
        assert [bar.mark for bar in bars] == [1 / 5, 1 / 4, 1 / 3, 1 / 2, 1]

    luck = slides.draw(room, "cards-2").shows
    wins = sum(game.seats.filter(side="slave", result="won").count() for game in games)
    assert (luck["wins"], luck["games"], luck["chance"]) == (wins, 24, 0.2)
    chances = [Fraction(comb(24, k) * 4 ** (24 - k), 5**24) for k in range(25)]
    low, high = luck["low"], luck["high"]
    assert sum(chances[:low]) <= 0.025 < sum(chances[: low + 1])
    assert sum(chances[high + 1 :]) <= 0.025 < sum(chances[high:])


def test_the_pattern_is_the_solved_one(room, lesson):
    pattern = slides.draw(room, "classic-5").shows["pattern"]
    for slot in pattern.pile.slots[1:]:
        lost = [slot.mark in ("skull", str(last)) for last in range(4)]
        assert lost == [is_lost(slot.place, last) for last in range(4)]
    assert len({slot.x for slot in pattern.pile.slots[1:] if slot.mark == "skull"}) == 1
    assert (pattern.skulls, pattern.period) == ("2, 6, 10, 14, 18, 22, 26 or 30", 4)


@pytest.mark.parametrize(
    ("contest", "subject", "steps"), [("pizza", "126", 5), ("duel", "cards", 2)]
)
def test_every_slide_of_a_round_without_a_move_can_be_shown(room, as_ann, contest, subject, steps):
    pupils(room, 2)
    start(room, contest, menu=[1, 2, 6] if contest == "pizza" else ())
    show = f"/rooms/{room.key}/show/?part=1"
    assert as_ann.post(show, {"slide": f"{subject}-1"}).status_code == 422
    rounds.end(room, 1)
    for step in range(1, steps + 1):
        said = text_of(as_ann.post(show, {"slide": f"{subject}-{step}"}))
        assert ("repeats every 7" if step == 5 else "Too little was played") in said
    for wrong in (f"{subject}-{steps + 1}", "classic-1", "-", "\0"):
        assert as_ann.post(show, {"slide": wrong}).status_code == 422


def test_members_are_led_to_the_theory_only_once_the_host_has_shown_it(room, lesson, as_ann):
    def after(slide):
        as_ann.post(f"/rooms/{room.key}/show/", {"slide": slide})
        page = page_client(lesson[0].player).get(room.get_absolute_url()).text
        return page.count("/review/"), "nobody can exploit" in page

    assert [after(s) for s in ("classic-4", "classic-5", "cards-1")] == [
        (0, False),
        (2, False),
        (5, True),
    ]


def test_after_cards_the_pizza_debrief_opens_without_showing_their_solution(room, as_ann):
    def second_way_in():
        wall = as_ann.get(room.get_absolute_url()).text
        return re.findall(r'id="show-pizza-debrief"[^>]*value="([^"]*)">([^<]*)', wall)

    pupils(room, 2)
    ways = []
    for contest in ("duel", "pizza", "duel"):
        play_round(room, contest)
        ways.append(second_way_in())
    assert ways == [[], [], [("classic-1", "Debrief: Pizza")]]
    as_ann.post(f"/rooms/{room.key}/show/", {"slide": "classic-1"})
    assert not room.rounds.filter(debriefed=True).exists()


def test_a_mistake_is_replayed_without_the_pupils_names(room, ann, as_ann):
    pupils(room, 2)
    play_round(room)
    game = Match.objects.first()
    replayed = as_ann.post(f"/matches/{game.code}/retry/", {"turn": 3}, follow=True)
    assert ("in the place of Player A" in text_of(replayed), "Pupil" in replayed.text) == (
        True,
        False,
    )


@pytest.mark.parametrize("name", ["", "standings", "classic-6"])
def test_a_wall_that_shows_no_slide_reads_no_rounds_for_one(room, django_assert_num_queries, name):
    with django_assert_num_queries(0):
        assert slides.draw(room, name) is None
