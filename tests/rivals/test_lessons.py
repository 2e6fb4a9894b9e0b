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
from games.rivals import play, queries
from games.rivals.lessons import LESSONS
from games.rules.solver import solve
from tests import catalogues
from tests.factories import MatchFactory
from tests.rivals.climbing import begin, leave, shortest_way
from tests.tables import resign, text_of

MOST_WORDS = 25
BUTTONS = ["me", "them", "skull", "none", "10", "50", "60", "90", "100", *"0123456"]


def step(lesson, number):
    return LESSONS[lesson].steps(None)[number - 1]


def marks_in(scene):
    return {slot.place: slot.mark for slot in scene.shows["pile"].slots if slot.mark}


def tags_in(scene):
    slots = scene.shows["pile"].slots
    return {slot.landing.bite: slot.landing.is_good for slot in slots if slot.landing}


@pytest.mark.parametrize("name", LESSONS)
def test_each_step_tells_its_finding_and_is_saved_once_it_is_done(ann, as_ann, name):
    def press(number, deeds, language):
        sent = {"step": number, "did": ".".join(deeds[:-1]), "action": "".join(deeds[-1:])}
        headers = {"Accept-Language": language}
        return text_of(as_ann.post(f"/learn/{name}/", sent, headers=headers, follow=True))

    steps = LESSONS[name].steps(None)
    for number, each in enumerate(steps, 1):
        deeds, language = shortest_way(each), ["en", "it", "ko"][number % 3]
        with translation.override(language):
            finds = step(name, number).finds
        assert finds not in press(number, deeds[:-1], language)
        assert as_ann.get(f"/learn/{name}/").context["number"] == number
        assert finds in press(number, deeds, language)
    assert 'id="to-trial"' in as_ann.get(f"/learn/{name}/?step={len(steps) + 1}").text
    press(1, shortest_way(steps[0]), "en")
    bookmark = queries.bookmarks(ann.pk)[name]
    assert (bookmark.steps_done, bookmark.finished) == (len(steps), True)
    assert (Match.objects.count(), LedgerEntry.objects.count()) == (0, 1)


def test_looking_at_a_solved_step_saves_nothing(ann, as_ann):
    assert "so you win" in text_of(as_ann.get("/learn/endings/?step=1&did=2.1"))
    assert queries.bookmarks(ann.pk) == {}


def test_no_number_is_typed_into_a_lessons_words_and_no_term_is_left_unshown():
    words = [
        message.id
        for message in catalogues.source_strings()
        if any("rivals/lessons/" in path for path, _line in message.locations)
    ]
    assert len(words) > 50
    assert [text for text in words if re.search(r"\d|position|barred|median|mean\b", text)] == []


@settings(max_examples=40)
@given(st.lists(st.sampled_from(BUTTONS) | st.text("0123456789x", min_size=1), max_size=20))
def test_any_presses_make_a_scene_of_few_words(deeds):
    for each in (each for lesson in LESSONS.values() for each in lesson.steps(None)):
        for words in (each.says, each.finds, each.scene(deeds).answer):
            assert len(words.split()) <= MOST_WORDS, words


def test_a_trap_is_played_out_and_then_gets_its_skull():
    two = step("endings", 3)
    lost = two.scene(["1"])
    assert [beat.sound for beat in lost.shows["beats"]] == ["bite", "skip", "poison", "none"]
    assert (marks_in(two.scene([])), marks_in(lost)) == ({1: "skull"}, {1: "skull", 2: "skull"})
    assert marks_in(step("backwards", 4).scene(["2", "2"]))[5] == "3"


def test_help_comes_after_two_losses():
    ten = step("backwards", 1)
    once, twice = ten.scene(["me", "1"]), ten.scene(["me", "1", "me", "3"])
    assert once.answer == "I bit down to the mark on pizza 6, and that traps you. Try again!"
    assert "Let me start" in twice.answer
    assert tags_in(ten.scene(["me", "1", "them"])) == {1: None, 2: None}
    assert tags_in(ten.scene(["me", "1", "me", "3", "them"])) == {1: True, 2: None}


def test_marking_gives_less_help_at_each_step_and_all_of_it_after_a_slip():
    ticks, tags, bare = (step("menus", number) for number in (2, 3, 4))
    assert tags_in(ticks.scene(["none"])) == {1: False, 2: True}
    assert (tags_in(tags.scene([])), tags_in(bare.scene([]))) == ({1: None, 2: None}, {})
    slip = bare.scene(["skull"])
    assert (slip.answer, tags_in(slip)) == (
        "Not that. Only the 1 is good here, so that is its mark.",
        {1: True, 2: False, 6: False},
    )
    assert 10 not in marks_in(slip)


def test_the_findings_have_the_numbers_of_the_solved_game():
    assert "Leave me 6, and then 2" in step("endings", 6).finds
    assert "every 4 pizzas: 2, 6, 10, 14, 18" in step("backwards", 3).finds
    assert shortest_way(step("backwards", 3)) == ["4"]
    assert [shortest_way(step("mixing", n)) for n in (2, 3, 4, 6)] == [["4"], ["3"], ["2"], ["4"]]
    assert (
        "Round 1 is your likeliest. My slave goes there and wins 40%"
        in step("mixing", 5).scene(["5"]).answer
    )
    assert [step("mixing", 6).scene([once_in]).answer for once_in in "25"] == [
        "Too often! My slave then comes next, and wins 40%.",
        "Too seldom! Your king then comes late. My slave waits, and wins 21%.",
    ]
    assert "60% does best. That is your edge: you win 80% of games, less the 20%" in (
        step("stakes", 3).finds
    )
    assert "In 5 games you lose 4 stakes, and once win 4 back" in step("stakes", 4).says
    assert len(step("stakes", 2).scene(["1"] * 4).shows["coins"]) == 0


@pytest.mark.parametrize(("number", "best"), [(3, 60), (4, 0), (5, 80)])
def test_the_share_that_is_called_best_does_best_on_the_screen(number, best):
    crowd = step("stakes", number)
    assert max(crowd.percentages, key=lambda share: median(crowd.money(share))) == best
    for share in crowd.percentages:
        scene = crowd.scene([str(share)])
        assert scene.is_done or ("smaller" if share > best else "larger") in scene.answer
        assert scene.is_done == (share == best)


def test_a_lesson_leads_back_to_the_rival_whose_trial_was_lost(ann, as_ann):
    assert "Challenge The Jester" in text_of(as_ann.get("/learn/stakes/?step=99"))
    leave(begin(ann, "guard"))
    leave(begin(ann, "cook"))
    assert "Challenge The Guard" in text_of(as_ann.get("/learn/stakes/?step=99"))


def test_each_lesson_but_the_last_leads_to_the_next(db, client):
    ends = [client.get(f"/learn/{name}/?step=99").text for name in LESSONS]
    offered = [re.findall(r'id="next-lesson"\s+[^>]*href="/learn/(\w+)/"', end) for end in ends]
    assert offered == [["backwards"], ["menus"], ["mixing"], ["stakes"], []]


def test_a_lost_game_leads_to_the_first_lesson_that_is_not_done(ann, as_ann):
    code = resign(MatchFactory(player=ann), ann).match.code
    offered = []
    for done in ("endings", "backwards", "menus"):
        offered += re.findall(r'href="/learn/(\w+)/"', as_ann.get(f"/matches/{code}/review/").text)
        play.mark_lesson(player_id=ann.pk, lesson=done, steps_done=1, finished=True)
    assert offered == ["endings", "backwards", "backwards"]


@pytest.mark.daily
def test_the_menus_lesson_is_lost_by_the_old_skulls_and_never_on_the_days_menu(db, time_machine):
    menus = set()
    for _day in range(70):
        time_machine.move_to(timezone.now() + timedelta(days=1))
        game = step("menus", 1).first
        assert game.bites != daily.day(today()).bites
        assert not solve(game).wins
        assert solve(game.play(2)).wins
        menus.add(game.bites)
    assert len(menus) == 2


@pytest.mark.parametrize(
    "query", ["step=0", "step=x", "step=99", "did=²..-1&action=<b>", "did=" + "1." * 9000]
)
def test_an_odd_address_still_gives_a_lesson(db, client, query):
    assert client.get(f"/learn/endings/?{query}").status_code == 200
    assert client.get(f"/learn/other/?{query}").status_code == 404
