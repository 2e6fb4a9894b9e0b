import json
from datetime import UTC, date, datetime, timedelta
from functools import partial

import pytest

from games import audit
from games.daily import play, queries, rules
from games.daily.models import Serving
from games.models import Match, SiteSettings
from games.play import deals, pizza, site_settings, voiding
from tests.concurrency.test_races import race
from tests.factories import MatchFactory, PlayerFactory
from tests.sites import PASSWORD
from tests.tables import (
    api_client,
    call,
    page_client,
    play_best,
    refused,
    resign,
    text_of,
)

pytestmark = pytest.mark.daily
MENU = "1239"


@pytest.fixture(autouse=True)
def at(time_machine):
    def at(moment):
        time_machine.move_to(datetime.fromisoformat(moment).replace(tzinfo=UTC), tick=False)

    at("2026-12-25 12:00")
    return at


def serve(player, number=1):
    return play.serve(player_id=player.pk, number=number)


def win(player, number=1):
    return play_best(serve(player, number))


def board(client):
    rows = client.get("/leaderboard/?board=daily").context["rows"]
    return [(row.username, row.value) for row in rows]


def test_there_is_one_attempt_with_no_hint_or_undo(ann, as_ann, ann_api):
    match = call(ann_api, "/daily/2").json()
    assert (match["seat"], match["pile"], match["players"][1]["bot"]) == (0, 23, "perfect")
    assert "Hint" not in text_of(as_ann.get(f"/matches/{match['id']}/"))
    with refused("not_practice"):
        pizza.undo(player_id=ann.pk, code=match["id"], version=match["version"])
    call(ann_api, f"/matches/{match['id']}/resign")
    assert call(ann_api, "/daily/2").json()["id"] == match["id"]
    won = win(ann).match.code
    assert ann_api.get("/api/v1/daily").json() == {
        "date": "2026-12-25",
        "bites": [1, 2, 3, 9],
        "streak": 1,
        "courses": [
            {"number": 1, "pile": 16, "match": won, "result": "won"},
            {"number": 2, "pile": 23, "match": match["id"], "result": "lost"},
            {"number": 3, "pile": 37, "match": None, "result": None},
        ],
    }
    assert {call(ann_api, f"/daily/{n}").status_code for n in (0, 4, 10**30)} == {404}


@pytest.mark.django_db(transaction=True)
def test_two_taps_at_once_make_one_game(ann):
    assert race(*[partial(serve, ann)] * 3) == ["ok"] * 3
    assert Match.objects.count() == 1


@pytest.mark.parametrize(
    "moments",
    [
        # In Rome 28 March has 23 hours, and 31 October has 25.
        ["2027-03-27 22:59", "2027-03-27 23:00", "2027-03-28 22:00", "2027-03-30 22:00"],
        ["2027-10-30 21:59", "2027-10-31 22:59", "2027-10-31 23:00", "2027-11-02 23:00"],
    ],
)
def test_a_streak_runs_across_midnight_and_summer_time_in_the_sites_zone(ann, at, moments):
    site_settings.change(SiteSettings(time_zone="Europe/Rome"))
    streaks = []
    for moment in moments:
        at(moment)
        streaks.append(queries.streak(ann.pk))
        win(ann)
        streaks.append(queries.streak(ann.pk))
    assert streaks == [0, 1, 1, 2, 2, 3, 0, 1]


def test_a_course_begun_before_midnight_counts_for_its_day_and_a_stale_page_starts_none(
    ann, as_ann, at
):
    at("2026-12-25 23:59")
    begun = serve(ann)
    at("2026-12-26 00:01")
    assert as_ann.post("/daily/2026-12-25/1/").url == begun.match.get_absolute_url()
    assert "That day is over" in text_of(as_ann.post("/daily/2026-12-25/2/", follow=True))
    assert 'class="pattern"' not in as_ann.get("/daily/2026-12-25/").text
    assert "solution and its practice are withheld" in as_ann.get("/daily/2026-12-25/").text
    play_best(begun)
    assert 'class="pattern"' in as_ann.get("/daily/2026-12-25/").text
    assert "withheld" not in as_ann.get("/daily/2026-12-25/").text
    assert (queries.streak(ann.pk), board(as_ann), audit.faults()) == (1, [], [])
    assert list(Serving.objects.values_list("day", flat=True)) == [date(2026, 12, 25)]


def test_a_game_is_seen_only_by_those_who_finished_its_course_until_the_day_ends(
    ann, bob, client, at
):
    code = win(ann).match.code
    pages = [f"/matches/{code}/{end}" for end in ("", "review/")]

    def seen_by(browser, api):
        calls = [api.get(f"/api/v1/matches/{code}{end}") for end in ("", "/review")]
        return {answer.status_code for answer in (*map(browser.get, pages), *calls)}

    win(bob, 2)
    own = serve(bob)
    assert seen_by(page_client(bob), api_client(bob)) == seen_by(client, client) == {403}
    assert client.get(f"/matches/{code}/watch/").status_code == 403
    refusal = client.get(pages[0]).text
    assert "course 1 of today" in refusal
    assert 'href="/daily/">Play the pizza of the day' in refusal
    assert code not in client.get("/players/ann/").text
    with refused("course_unfinished"):
        pizza.retry(player_id=bob.pk, code=code, turn=1)
    resign(own, bob)
    assert seen_by(page_client(bob), api_client(bob)) == {200}
    at("2026-12-26 00:00")
    assert seen_by(client, client) == {200}


def test_the_solution_is_withheld_until_all_three_are_finished(ann, as_ann, client):
    practice = pizza.start(
        player_id=ann.pk, opponent="easy", pile=16, first=True, bites=map(int, MENU)
    )

    def shown(browser):
        return [
            "To win, eat" in as_ann.get(practice.match.get_absolute_url()).text,
            'class="pattern"' in browser.get("/strategy/?bites=9,3,2,1").text,
            'class="pattern"' in browser.get("/daily/").text,
            # This earlier day had the same menu.
            'class="pattern"' in browser.get(f"/daily/{same_menu}/").text,
        ]

    days = (date.fromordinal(date(2026, 12, 25).toordinal() - n) for n in range(1, 50))
    same_menu = next(d for d in days if queries.day(d, None).bites == tuple(map(int, MENU)))
    win(ann, 1), win(ann, 3)
    assert shown(as_ann) == [False] * 4
    resign(serve(ann, 2), ann)
    assert (shown(as_ann), shown(client)[1:]) == ([True] * 4, [False] * 3)
    assert 'class="pattern"' in client.get("/strategy/?bites=126").text


def test_afterwards_come_the_counts_a_line_to_share_and_the_board(ann, bob, as_ann):
    win(ann, 1), resign(serve(ann, 2), ann), resign(serve(bob, 1), bob)
    last = win(ann, 3)
    page = as_ann.get("/daily/")
    assert page.context["share"] == "Pizza of the day 2026-12-25 🍕💀🍕 http://testserver/daily/"
    assert "Course 1: 16 pizzas Solved by 1 of 2" in text_of(page)
    assert board(as_ann) == [("ann", 2), ("bob", 0)]
    assert len(json.loads(as_ann.get("/accounts/data.json").getvalue())["daily"]) == 3

    voiding.void(code=last.match.code, reason="Helped")
    assert (board(as_ann)[0], audit.faults()) == (("ann", 1), [])
    Serving.objects.filter(player=bob).update(result="won")
    assert len(audit.faults()) == 2


def test_a_guest_comes_onto_the_board_by_keeping_an_account(client, db):
    client.get("/daily/")
    client.post("/daily/2026-12-25/1/", {"as_guest": 1})
    win(Serving.objects.get().player)
    assert board(client) == []
    client.post(
        "/accounts/signup/", {"username": "zoe", "password1": PASSWORD, "password2": PASSWORD}
    )
    assert (board(client), audit.faults()) == ([("zoe", 1)], [])


def test_a_past_day_is_practice_and_other_dates_are_not_found(client, db):
    assert 'name="bites"' in client.get("/daily/2026-12-24/").text
    for wrong in ("2026-12-26", "2025-12-31", "2026-13-01", "x", "0001-01-01"):
        assert client.get(f"/daily/{wrong}/").status_code == 404
    player = page_client(PlayerFactory())
    assert (player.post("/daily/2026-12-26/1/").url, Serving.objects.count()) == ("/daily/", 0)


def test_a_course_left_open_mends_no_streak_later(ann, at):
    left_open = serve(ann)
    at("2026-12-26 12:00")
    win(ann)
    at("2026-12-27 00:00")
    play_best(left_open)
    assert queries.streak(ann.pk) == 1


def test_no_other_game_gives_the_menu_away(ann, as_ann):
    set_up = MatchFactory(player=ann, opponent="easy", pile=37, bites=map(int, MENU))
    page = as_ann.get(f"/matches/{resign(set_up, ann).match.code}/review/", follow=True)
    assert "Its review opens when" in text_of(page)
    drawn = {deals.draw_menu() for _ in range(300)}
    assert (len(drawn), (1, 2, 3, 9) in drawn) == (34, False)


def test_a_won_course_is_called_a_feat(ann, as_ann, at):
    at("2026-12-25 12:05")
    assert "You beat the perfect computer" in as_ann.get(win(ann, 1).match.get_absolute_url()).text


@pytest.mark.parametrize(
    ("old", "new", "moment"),
    [("Pacific/Pago_Pago", "Pacific/Kiritimati", "28 10:30"), ("UTC", "Asia/Seoul", "27 20:00")],
)
def test_a_change_of_time_zone_ends_no_streak(ann, at, old, new, moment):
    site_settings.change(SiteSettings(time_zone=old))
    for day in (25, 26):
        at(f"2026-12-{day} 12:00")
        win(ann)
    at(f"2026-12-{moment}")
    assert queries.streak(ann.pk) == 2
    site_settings.change(SiteSettings(time_zone=new))
    win(ann)
    assert queries.streak(ann.pk) == 3


def test_a_day_finished_after_midnight_has_its_line_to_share(ann, as_ann, at):
    win(ann, 1), win(ann, 2)
    last = serve(ann, 3)
    at("2026-12-26 00:02")
    assert "share" not in as_ann.get("/daily/2026-12-25/").context
    play_best(last)
    assert "2026-12-25 🍕🍕🍕" in as_ann.get("/daily/2026-12-25/").context["share"]


def test_a_past_days_line_has_that_days_streak(ann, as_ann, at):
    for day in (25, 26, 27):
        at(f"2026-12-{day} 12:00")
        win(ann, 1), win(ann, 2), win(ann, 3)
    lines = [as_ann.get(f"/daily/2026-12-{day}/").context["share"] for day in (25, 26, 27)]
    assert [line.split(" http")[0].partition("🔥")[2] for line in lines] == ["", "2", "3"]


def test_a_voided_course_says_so(ann, as_ann):
    voiding.void(code=win(ann).match.code, reason="Helped")
    assert "Course 1: 16 pizzas Staff voided this game." in text_of(as_ann.get("/daily/"))


def test_whoever_walked_away_from_a_course_has_tried_it(ann, bob, as_ann):
    win(ann), serve(bob)
    assert "Solved by 1 of 2" in text_of(as_ann.get("/daily/"))


def test_a_past_day_with_todays_menu_offers_no_practice_until_today_is_done(ann, as_ann):
    days = (date(2026, 12, 24) - timedelta(days=ago) for ago in range(100))
    past = next(day for day in days if rules.day(day).bites == tuple(map(int, MENU)))
    practice = {"opponent": "perfect", "pile": 16, "first": "me", "bites": MENU}
    assert 'name="bites"' not in as_ann.get(f"/daily/{past}/").text
    assert "Finish its courses" in text_of(as_ann.post("/pizza/", practice))
    for number in (1, 2, 3):
        resign(serve(ann, number), ann)
    assert 'name="bites"' in as_ann.get(f"/daily/{past}/").text
    assert as_ann.post("/pizza/", practice).status_code == 302
