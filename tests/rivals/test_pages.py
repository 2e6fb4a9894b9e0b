import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.models import Match, Player, SiteSettings
from games.play import site_settings, voiding
from games.rivals import play
from games.rivals.models import Trial
from games.rivals.rules.court import FAVOURITE, Court
from games.rules.solver import best_bites, solve, winning_bites
from tests.factories import MatchFactory, SessionFactory
from tests.rivals.climbing import beat, begin, deal, leave, slave_in, stake_on, view
from tests.tables import balance, bet, call, move, page_client, play_best, resign, text_of


def page_of(client, trial):
    return text_of(client.get(trial.get_absolute_url()))


def test_one_tap_on_the_home_page_begins_the_ladder_as_a_guest(db, client):
    assert 'action="/rivals/apprentice/"' in client.get("/").text
    assert "Challenge The Apprentice" in text_of(client.get("/rivals/"))
    for _twice in "12":
        page = client.post("/rivals/apprentice/", {"as_guest": 1}, follow=True)
    assert f"{Trial.objects.get().pile} pizzas. Who starts?" in text_of(page)
    assert Player.objects.get().is_guest


@pytest.mark.parametrize("setting", [{"guests": False}, {"members_only": True}])
@pytest.mark.parametrize("path", ["/rivals/apprentice/", "/learn/endings/"])
def test_a_closed_site_makes_no_guest(db, client, setting, path):
    site_settings.change(SiteSettings(**setting))
    assert "/accounts/login/" in client.get(path).url
    assert "/accounts/login/" in client.post(path, {"as_guest": 1, "done": 1}).url
    assert not Player.objects.exists()


def test_a_win_leads_up_the_path_unless_the_next_purse_is_out_of_reach(ann, as_ann):
    assert "Challenge The Jester" in page_of(as_ann, beat(ann, "cook"))
    assert "Challenge The Apprentice" in page_of(as_ann, beat(ann, "chef"))


def test_the_next_step_is_an_open_trial_or_else_the_lowest_rival_unbeaten(ann, as_ann):
    def next_step():
        steps = [
            re.findall(r'id="to-trial".*?>(.*?)<', as_ann.get(p).text, re.S)
            for p in ("/", "/rivals/")
        ]
        assert [step.strip() for step in steps[0]] == [step.strip() for step in steps[1]]
        return steps[0][0].strip()

    beat(ann, "apprentice"), beat(ann, "chef")
    assert next_step() == "Challenge The Guard"
    trial = begin(ann, "jester")
    assert next_step() == "Resume: The Jester"
    leave(trial), beat(ann, "cook"), SessionFactory(player=ann)
    assert next_step() == "Go to that table"


def test_a_short_balance_is_told_by_how_much_and_offered_the_ordinary_table(as_ann):
    for answer in (as_ann.get("/rivals/king/"), as_ann.post("/rivals/king/", follow=True)):
        assert "You are ₩900,000 short" in text_of(answer)
        assert "Play the ordinary table" in text_of(answer)


def test_the_ordinary_table_leads_to_the_trial_that_holds_the_purse(ann, as_ann):
    trial = begin(ann, "guard")
    page = as_ann.post("/king-and-slave/", {"purse": 1000}, follow=True)
    assert page.redirect_chain[-1][0] == trial.get_absolute_url()
    assert "Finish or leave this trial" in text_of(page)
    assert as_ann.get(f"/sessions/{trial.series.code}/").status_code == 404


def test_a_bet_sent_twice_or_from_an_old_tab_is_placed_once(ann, as_ann):
    url = (trial := begin(ann, "guard")).get_absolute_url()
    first, second = (as_ann.post(url, {"number": 1, "stake": "１,000원"}) for _ in "12")
    assert first.url == second.url == as_ann.get(url).url
    as_ann.post(f"{first.url}resign/")
    assert "already played" in text_of(as_ann.post(url, {"number": 1, "stake": 1000}, follow=True))
    assert "different bet" in text_of(as_ann.post(url, {"number": 1, "stake": 500}, follow=True))
    refused = as_ann.post(url, {"number": 2, "stake": "9,100"})
    assert "more than the 9,000 won" in text_of(refused)
    assert 'value="9,100"' in refused.text
    assert (len(view(trial).games), balance(ann)) == (1, 99_000)


def test_anothers_trial_leads_to_the_rival_and_cannot_be_played_or_left(ann, bob):
    url, client = (trial := begin(ann, "guard")).get_absolute_url(), page_client(bob)
    assert client.post(url, {"number": 1, "stake": 100}).url == "/rivals/guard/"
    assert client.post(f"{url}leave/").status_code == 404
    assert (view(trial).status, view(trial).games) == ("active", [])


def test_a_lost_kitchen_trial_names_the_wrong_side_or_the_wrong_bite(ann, as_ann):
    first = view(trial := begin(ann, "cook")).deal
    play_best(deal(trial, start=not solve(first).wins))
    assert "The wrong side. In game 1" in page_of(as_ann, trial)
    assert ("you let your rival start" in page_of(as_ann, trial)) == solve(first).wins
    record = deal(trial := begin(ann, "cook"))
    while not (wrong := set(record.pizza().legal) - set(winning_bites(record.pizza()))):
        record = move(record, best_bites(record.pizza())[0])
    left = record.pizza().left
    play_best(move(record, min(wrong)))
    assert f"A wrong bite. In game 1 you could have won with {left} pizzas" in page_of(
        as_ann, trial
    )
    assert "Try again" in page_of(as_ann, trial)
    assert "Lesson: How a game of pizza ends" in page_of(as_ann, trial)
    resign(deal(trial := begin(ann, "cook")), ann)
    assert "You resigned game 1 in a winning position." in page_of(as_ann, trial)
    play_best(deal(trial := begin(ann, "cook"))), leave(trial)
    assert "Ended early." in page_of(as_ann, trial)


@pytest.mark.parametrize(
    ("games", "verdict", "lesson"),
    [
        (
            [(3, 2, 9600)],
            "A wrong reading. In game 5 the habit pointed to round 3",
            "Reading a habit",
        ),
        ([(1, 3, 9600)], "A rash stake. In game 5 you staked everything", "How much to stake"),
        ([(1, 3, 4800)], "Bad luck. In game 5 your play fitted", "Reading a habit"),
        ([(3, 3, 100)] * 8, "Too careful.", "How much to stake"),
    ],
)
def test_a_lost_court_trial_has_a_verdict_and_a_confession(
    ann, as_ann, monkeypatch, games, verdict, lesson
):
    trial = begin(ann, "guard")
    Trial.objects.update(habit_kind=FAVOURITE, habit_k=3)
    for king, slave, stake in [*[(3, 5, 100)] * 4, *games]:
        monkeypatch.setattr(Court, "draw_round", lambda *_, king=king: king)
        slave_in(deal(trial, stake=stake), slave)
    leave(trial)
    page = page_of(as_ann, trial)
    assert verdict in page
    assert f"Lesson: {lesson}" in page
    assert "My king's favourite was round 3." in page
    assert "The games that gave it away: 1, 2, 3, 4" in page


def test_a_right_reading_that_meets_a_broken_habit_is_bad_luck_and_is_told_how_short_it_fell(
    ann, as_ann, monkeypatch
):
    trial = begin(ann, "guard")
    Trial.objects.update(habit_kind=FAVOURITE, habit_k=3)
    bold = [(3, 3, 9300), (3, 3, 30_000), (1, 3, 8400), (3, 3, 7000), (2, 3, 3500)]
    for king, slave, stake in [*[(3, 1, 100)] * 7, *bold]:
        monkeypatch.setattr(Court, "draw_round", lambda *_, king=king: king)
        slave_in(deal(trial, stake=stake), slave)
    page = page_of(as_ann, trial)
    assert "The games ran out at ₩182,600, which is ₩17,400 short of ₩200,000. +₩172,600" in page
    assert "Bad luck. In game 10 your play fitted" in page
    assert "and draws it by lot for each trial." in page


def test_a_voided_trial_gives_its_reason_and_its_money_and_is_one_change(ann, as_ann):
    stake_on(trial := begin(ann, "guard"), 5000, wins=False)
    stake_on(trial, 5000, wins=True), stake_on(trial, 20_000, wins=False)
    voiding.void(code=view(trial).games[0], reason="Power cut")
    assert "Reason: Power cut The balance changed by +₩5,000." in page_of(as_ann, trial)
    assert "The Guard Voided King and Slave · Trial" in text_of(as_ann.get("/history/"))
    statement = as_ann.get("/balance/")
    assert text_of(statement).count("Trial voided vs The Guard") == 1
    assert "Power cut +₩5,000 ₩100,000 Stake vs The Guard" in text_of(statement)
    assert "between ₩90,000 and ₩115,000" in statement.text


def test_a_kitchen_table_counts_its_games_and_tells_the_trials_win(ann, as_ann):
    tables = [text_of(as_ann.get(f"/matches/{code}/")) for code in view(beat(ann, "cook")).games]
    assert all(f"Game {number} of 3" in table for number, table in enumerate(tables, 1))
    assert "You win game 2" in tables[1]
    assert ["You win the trial" in table for table in tables] == [False, False, True]


def test_the_card_table_keeps_the_strip_and_has_no_word_of_a_session(ann, as_ann, monkeypatch):
    monkeypatch.setattr(Court, "draw_round", lambda *_: 4)
    slave_in(deal(trial := begin(ann, "guard"), stake=100), 2)
    record = deal(trial, stake=100)
    table = text_of(as_ann.get(record.match.get_absolute_url()))
    assert "Game 2 of 12" in table
    assert re.findall(r"king in round (.), ended in round (.)", table) == [("4", "2")]
    slave_in(record, 5)
    table = text_of(as_ann.get(record.match.get_absolute_url()))
    assert "Game 2: king in round 4, ended in round 4." in table
    review = text_of(as_ann.get(f"/matches/{record.match.code}/review/"))
    assert ("at random" in review, "ession" in table + review) == (False, False)
    assert Client().get(f"/matches/{record.match.code}/watch/").status_code == 200


def test_a_move_in_a_trial_takes_no_more_queries_than_any_other(
    ann, bob, monkeypatch, computer_round
):
    def queries_of(player, record, action):
        client, turn = page_client(player), record.state().turn
        fields = {"turn": turn, "action": action, "since": len(record.steps)}
        client.get("/")
        with CaptureQueriesContext(connection) as asked:
            client.post(f"/matches/{record.match.code}/moves/?part=1", fields)
        assert Match.objects.get(pk=record.match.pk).version > record.match.version
        return len([query for query in asked if "sitesettings" not in query["sql"]])

    monkeypatch.setattr(Court, "draw_round", lambda *_: 5)
    computer_round(5)
    cards = queries_of(ann, deal(begin(ann, "guard"), stake=100), "citizen")
    assert cards == queries_of(bob, bet(bob), "citizen")
    # One more reads the trial's games, as for a session or a pair.
    pizza = queries_of(ann, deal(begin(ann, "cook"), start=True), 1)
    assert pizza == queries_of(bob, MatchFactory(player=bob, first=True), 1) + 1 <= cards


def test_history_has_one_line_for_each_trial_and_filters_by_its_result(ann, as_ann):
    def rivals(result=""):
        lines = as_ann.get("/history/", {"result": result}).context["lines"]
        return [(line.rival.bot, line.whole_result) for line in lines]

    beat(ann, "cook")
    stake_on(left := begin(ann, "guard"), 100, wins=True), leave(left)
    voiding.void(code=view(beat(ann, "apprentice")).games[1], reason="A mistake")
    play_best(deal(begin(ann, "chef")))
    lines = [("chef", "open"), ("apprentice", "aborted"), ("guard", "lost"), ("cook", "won")]
    assert rivals() == lines
    assert [rivals(result) for _rival, result in lines] == [[line] for line in lines]
    assert rivals("drawn") == []
    assert "The Guard Lost +₩400 King and Slave · Trial" in text_of(as_ann.get("/history/"))
    for trial in (left, begin(ann, "jester")):
        assert trial.get_absolute_url() in as_ann.get("/history/").text


def test_a_profile_shows_the_rivals_beaten_and_the_board_ranks_by_them(ann, bob, as_ann):
    beat(bob, "cook"), beat(bob, "guard"), beat(ann, "chef")
    profile = text_of(as_ann.get("/players/bob/"))
    assert "Rivals beaten The Cook The Guard " in profile
    assert "Record No results here yet. Practice, one screen, rooms, rivals and" in profile
    rows = as_ann.get("/leaderboard/?board=rivals").context["rows"]
    assert [(row.username, row.value) for row in rows] == [("bob", 2), ("ann", 1)]


def test_staff_read_a_trial_and_are_told_what_voiding_all_of_it_moves(ann, as_staff, as_ann):
    trial = beat(ann, "guard")
    resign(deal(begin(ann, "cook")), ann), begin(ann, "chef")
    series = text_of(as_staff.get("/admin/games/series/"))
    assert "Trial ann – The Guard Finished ann ₩10,000 ₩200,000" in series
    assert "Finished The Cook – –" in series
    for each in ann.series.all():
        assert as_staff.get(f"/admin/games/series/{each.pk}/change/").status_code == 200
    url = f"/admin/games/match/{trial.series.matches.first().pk}/void/"
    assert "The balance will change by −₩190,000." in text_of(as_staff.get(url))
    done = as_staff.post(url, {"reason": "A mistake"}, follow=True)
    assert "The balance changed by −₩190,000." in text_of(done)
    assert "Trial voided" in page_of(as_ann, trial)


def test_a_loss_the_strategy_page_and_the_tells_each_lead_to_their_lesson(ann, as_ann, ann_api):
    def lessons(path):
        return re.findall(r'href="/learn/(\w+)/"', as_ann.get(path).text)

    def review(record):
        return f"/matches/{record.match.code}/review/"

    assert lessons(review(resign(MatchFactory(player=ann), ann))) == ["endings"]
    for done in ("endings", "backwards"):
        play.mark_lesson(player_id=ann.pk, lesson=done, steps_done=1, finished=True)
    assert lessons(review(resign(MatchFactory(player=ann, bites=(1, 2, 6)), ann))) == ["menus"]
    assert lessons(review(resign(bet(ann), ann))) == ["mixing"]
    assert lessons(review(play_best(deal(begin(ann, "cook"))))) == lessons("/daily/") == []
    call(ann_api, f"/matches/{call(ann_api, '/daily/1').json()['id']}/resign")
    assert [lessons(p) for p in ("/daily/", "/strategy/", "/tells/")] == [
        ["menus"],
        ["backwards"],
        ["mixing"],
    ]


def test_the_pad_is_in_the_kitchen_the_daily_pizza_and_practice_for_their_players(
    ann, as_ann, ann_api
):
    def has_pad(code, client=as_ann):
        return 'id="pad"' in client.get(f"/matches/{code}/").text

    kitchen = deal(begin(ann, "cook")).match.code
    assert has_pad(kitchen)
    assert has_pad(call(ann_api, "/daily/3").json()["id"])
    assert has_pad(MatchFactory(player=ann, pile=40).match.code)
    assert not has_pad(MatchFactory(player=ann).match.code)
    assert not has_pad(kitchen, Client())
