"""Pairs and menus on the pages and in the API."""

import json

import pytest

from games.models import Challenge, Match
from games.models.record import Record
from games.rules import menus
from tests.tables import (
    api_client,
    call,
    following,
    meet,
    pair,
    play_best,
    resign,
    text_of,
    win_card_game,
)  # fmt: skip
from tests.views.test_records import listed


@pytest.mark.parametrize(
    ("chosen", "is_pair"),
    [
        ({"rated": 0}, True),
        ({"rated": 0, "games": 1}, False),
        ({"rated": 1, "games": 1}, True),
        ({"game": "duel", "max_bite": 0}, False),
    ],
)
def test_the_pages_offer_a_pair_by_default_and_always_when_rated(as_ann, chosen, is_pair):
    as_ann.post("/lobby/", {"game": "pizza", "audience": "link"} | chosen)
    assert list(Challenge.objects.values_list("pair", "menu")) == [(is_pair, False)]


def test_no_review_until_the_pair_is_over_and_then_both_games(ann, bob, as_ann, client):
    first = resign(pair(ann, bob), bob)
    table = first.match.get_absolute_url()
    ended = as_ann.get(f"{table}?since=0")
    assert ("You win game 1" in text_of(ended), "/review/" in ended.text) == (True, False)
    assert client.get(f"{table}review/").url == table
    assert client.get(f"/api/v1{table}review").json()["code"] == "pair_not_over"
    second = following(first)
    assert "Game 2 of 2: you won the first" in text_of(as_ann.get(second.match.get_absolute_url()))
    resign(second, ann)
    assert "The pair is drawn 1–1" in text_of(as_ann.get(second.match.get_absolute_url()))
    assert [
        game["match"].winner_name for game in client.get(f"{table}review/").context["pair"]
    ] == [
        "ann",
        "bob",
    ]


def test_history_shows_a_pair_or_a_duel_as_one_line_that_opens(ann, bob, as_ann):
    drawn = play_best(following(play_best(pair(ann, bob)))).match.code
    won = resign(following(resign(pair(ann, bob), bob)), bob).match.code
    duel = win_card_game(meet(ann, bob, "duel"), 0).match.code
    page = as_ann.get("/history/")
    assert [(line.match.id, len(line.games)) for line in page.context["lines"]] == [
        (duel, 2),
        (won, 2),
        (drawn, 2),
    ]
    assert "bob Drawn Poisoned Pizza · Pair · Rated" in text_of(page)
    assert "Games won 2–0 Game 1 Won Game 2 Won" in text_of(page)
    assert [listed(as_ann, result=r) for r in ("won", "drawn", "lost")] == [[won], [drawn], []]


def test_the_api_names_the_pairs_winner_by_the_seats_of_each_match(ann, bob, ann_api, as_ann):
    asked = call(ann_api, "/challenges", {"game": "pizza", "pair": True, "menu": True}).json()
    dealt = call(api_client(bob), f"/challenges/{asked['id']}/accept").json()
    assert (dealt["pair"], tuple(dealt["bites"]) in menus.chefs()) == (
        {"status": "active", "winner": None},
        True,
    )
    resign(following(resign(Record.find(dealt["id"]), bob)), bob)
    first = ann_api.get(f"/api/v1/matches/{dealt['id']}").json()
    second = ann_api.get(f"/api/v1/matches/{first['next']}").json()
    assert [game["pair"]["winner"] for game in (first, second)] == [
        first["seat"],
        1 - first["seat"],
    ]
    assert json.loads(as_ann.get("/accounts/data.json").getvalue())["matches"] == [second, first]


@pytest.mark.parametrize(
    ("path", "body", "code"),
    [
        ("/challenges", {"game": "duel", "pair": True}, "pizza_only"),
        ("/challenges", {"game": "pizza", "menu": True, "max_bite": 4}, "menu_or_max_bite"),
        ("/pizza", {"opponent": "easy", "bites": [1, 2, 6], "max_bite": 3}, "menu_or_max_bite"),
        ("/pizza", {"opponent": "easy", "bites": [1, 3, 6]}, "menu_unknown"),
    ],
)
def test_the_api_refuses_what_does_not_go_together(ann_api, path, body, code):
    answer = call(ann_api, path, body)
    assert (answer.status_code, answer.json()["code"]) == (422, code)


def test_the_api_deals_one_classic_game_unless_asked(ann, bob, ann_api):
    match = ann_api.get(f"/api/v1/matches/{meet(ann, bob).match.code}").json()
    assert (match["bites"], match["pair"]) == ([1, 2, 3], None)
    menu = call(ann_api, "/pizza", {"opponent": "hotseat", "bites": [1, 2, 6]}).json()
    assert (menu["legal"], menu["max_bite"]) == ([1, 2, 6], 6)


def test_a_chefs_menu_is_drawn_once_for_a_double_click_and_afresh_for_play_again(ann, as_ann):
    (url,) = {as_ann.post("/pizza/", {"opponent": "hotseat", "max_bite": 0}).url for _ in range(2)}
    record = resign(Record.of(Match.objects.get()), ann)
    page = as_ann.get(url)
    assert page.context["board"].game.bites == record.pizza().menu
    assert page.context["again"].fields["max_bite"] == 0
    assert (
        f"/strategy/?bites={record.match.menu}"
        in as_ann.get(f"/matches/{record.match.code}/review/").text
    )


def test_the_strategy_page_draws_a_menu(client, db):
    page = client.get("/strategy/", {"bites": "1, 2, 6"})
    assert "unless the pile has 2, 5, 9, 12, 16, 19, 23" in text_of(page)
    assert "repeats every 7 pizzas" in text_of(page)
    assert client.get("/strategy/", {"bites": "1, x"}).status_code == 422
