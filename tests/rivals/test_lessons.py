import re
from datetime import timedelta
from statistics import median

import pytest
from django.utils import timezone, translation
from hypothesis import given, settings
from hypothesis import strategies as st

from games.daily import rules as daily
from games.models import LedgerEntry, Match
from games.models.site_settings import today
from games.rivals import queries
from games.rivals.lessons import LESSONS
from games.rivals.lessons.steps.pile import Pile
from games.rivals.lessons.steps.question import Question
from games.rivals.lessons.steps.rows import Rows
from games.rivals.rules.grid import cell, crosses
from games.rules.solver import best_bites, solve
from tests import catalogues
from tests.rivals.climbing import begin, leave
from tests.tables import text_of


def step(lesson, number):
    return LESSONS[lesson].steps()[number - 1]


def right_deeds(each):
    if isinstance(each, Question):
        return [str(each.right)]
    if isinstance(each, Rows):
        return ["0" + "".join(map(str, crosses(cell(each.menu, left)))) for left in each.rows]
    if not isinstance(each, Pile):
        return ["33333"]
    deeds = [] if each.is_trap else [str(int(solve(each.first).wins))]
    while not (scene := each.scene(deeds)).is_done:
        deeds.append(str(best_bites(scene.shows["game"])[0]))
    return deeds


@pytest.mark.parametrize("language", ["en", "it", "ko"])
@pytest.mark.parametrize("name", LESSONS)
def test_each_step_tells_its_finding_only_once_it_is_done(ann, as_ann, name, language):
    def page(number, deeds):
        query = {"step": number, "did": ".".join(deeds)}
        return text_of(as_ann.get(f"/learn/{name}/", query, headers={"Accept-Language": language}))

    with translation.override(language):
        steps = LESSONS[name].steps()
    for number, each in enumerate(steps, 1):
        deeds = right_deeds(each)
        assert as_ann.get(f"/learn/{name}/").context["number"] == number
        assert each.finds not in page(number, deeds[:-1])
        assert each.finds in page(number, deeds)
        onward = as_ann.post(f"/learn/{name}/", {"done": number}, follow=True)
    assert 'id="to-trial"' in onward.text
    as_ann.post(f"/learn/{name}/", {"done": 1})
    assert queries.steps_done(ann.pk) == {name: len(steps)}
    assert (Match.objects.count(), LedgerEntry.objects.count()) == (0, 1)


def test_no_number_is_typed_into_a_lessons_words():
    words = [
        message.id
        for message in catalogues.source_strings()
        if any("rivals/lessons/" in path for path, _line in message.locations)
    ]
    assert len(words) > 50
    assert [text for text in words if re.search(r"\d", text)] == []


def test_a_wrong_side_is_played_out_and_help_comes_after_two():
    two = step("endings", 2)
    once, twice = two.scene(["1", "1"]), two.scene(["1", "1", "1", "2"])
    assert "The Apprentice is skipped" in once.answer
    assert once.answer.endswith("You must eat the poisoned pizza.")
    assert (once.offers_help, twice.offers_help) == (False, True)
    assert "let your rival take it" in twice.help


def test_a_wrong_cross_is_played_out_and_help_comes_after_two():
    rows = step("backwards", 2)
    needless = rows.scene(["01"])
    assert "You eat 2, which leads to the cross in row 1, and you win" in needless.answer
    assert needless.line == [("You", 2), ("The Cook", 1)]
    missing = rows.scene(["0", "0", "0", "0"])
    assert "down to 5, and you may not eat 3. Whatever else you eat, you lose" in missing.answer
    assert (needless.offers_help, missing.offers_help) == (False, True)
    assert "only eating 3 leads to a cross" in missing.help
    assert [each.shows["played"] for each in (needless, missing, rows.scene(["01", "0"]))] == [
        1,
        3,
        None,
    ]


def test_the_findings_have_the_numbers_of_the_solved_game():
    assert "Leave your rival 10, 6, 2." in step("endings", 7).finds
    assert "every 4 pizzas: 2, 6, 10, 14, 18, 22, 26, 30." in step("backwards", 5).finds
    assert "1/5, 1/4, 1/3, 1/2, 1." in step("mixing", 5).finds
    assert "meets this king in 84%" in step("mixing", 1).scene(["3"]).answer
    assert "round 1, and wins 50%" in step("mixing", 4).scene(["41111"]).answer
    assert "round 2, and wins 40%" in step("mixing", 5).scene(["3"]).answer
    assert "one player in 808" in step("stakes", 1).finds
    assert [each.options[each.right] for each in LESSONS["stakes"].steps()] == [
        "100%",
        "60%",
        "0%",
        "80%",
    ]


@pytest.mark.parametrize("number", [2, 3, 4])
def test_the_share_that_is_called_best_has_the_best_median_on_the_screen(number):
    question = step("stakes", number)
    crowd = question.reply.func.__self__
    medians = [median(crowd.wager.simulated(each / 100, crowd.games)) for each in crowd.percentages]
    assert medians.index(max(medians)) == question.right
    told = ["Another share" in question.reply([place]).answer for place in range(len(medians))]
    assert told == [each < max(medians) for each in medians]


def test_a_lesson_leads_back_to_the_rival_whose_trial_was_lost(ann, as_ann):
    assert "Challenge The Jester" in text_of(as_ann.get("/learn/stakes/?step=99"))
    leave(begin(ann, "guard"))
    leave(begin(ann, "cook"))
    assert "Challenge The Guard" in text_of(as_ann.get("/learn/stakes/?step=99"))


@pytest.mark.daily
def test_the_menus_lesson_is_lost_by_the_old_recipe_and_never_on_the_days_menu(db, time_machine):
    menus = set()
    for _day in range(70):
        time_machine.move_to(timezone.now() + timedelta(days=1))
        game = step("menus", 1).first
        assert game.bites != daily.day(today()).bites
        assert not solve(game).wins
        assert solve(game.play(2)).wins
        menus.add(game.bites)
    assert len(menus) == 2


@settings(max_examples=25)
@given(
    st.lists(st.text("0123456789", min_size=1, max_size=6) | st.sampled_from("0123"), max_size=30)
)
def test_any_deeds_at_all_make_a_scene(deeds):
    for lesson in LESSONS.values():
        assert all(each.scene(deeds).template for each in lesson.steps())


@pytest.mark.parametrize(
    "query", ["step=0", "step=x", "step=99", "did=²..-1&action=<b>", "did=" + "1." * 9000]
)
def test_an_odd_address_still_gives_a_lesson(db, client, query):
    assert client.get(f"/learn/endings/?{query}").status_code == 200
    assert client.get(f"/learn/other/?{query}").status_code == 404
