"""The home page, the week's boards, profiles and hidden ratings."""

import re
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import audit
from games.models import SiteSettings, Standing
from games.play import housekeeping, sessions, site_settings, voiding
from tests.factories import MatchFactory, PlayerFactory
from tests.tables import (
    bet,
    following,
    hotseat,
    meet,
    move,
    page_client,
    pair,
    resign,
    text_of,
    win_against,
    win_card_game,
)


def next_step(page):
    found = re.search(r'id="next-step"[^>]*>([^<]*)', page.text)
    return found and found[1].strip().replace("&#x27;", "'")


def rows(client, board):
    return [
        (r.username, r.value) for r in client.get(f"/leaderboard/?board={board}").context["rows"]
    ]


@pytest.mark.parametrize(
    ("level", "step"),
    [
        ("easy", "Next: Medium computer"),
        ("medium", "Next: Perfect computer"),
        ("perfect", "Next: a chef's menu"),
    ],
)
def test_the_result_offers_a_step_after_a_win(ann, as_ann, level, step):
    page = as_ann.get(win_against(ann, level).match.get_absolute_url())
    assert next_step(page) == step
    assert ("You beat the perfect" in page.text) == (level == "perfect")


def test_a_loss_leads_to_its_review_and_a_session_to_the_reader(ann, as_ann, computer_round):
    table = resign(MatchFactory(player=ann, opponent="easy"), ann).match.get_absolute_url()
    assert as_ann.get(table).context["next_step"].url == f"{table}review/"
    computer_round(2)
    session = move(bet(ann), "king", 0).match.series
    sessions.leave(player_id=ann.pk, code=session.code)
    assert next_step(as_ann.get(session.get_absolute_url())) == "Duel the Reader"


def test_everyone_sees_the_two_games_first(ann, as_ann, client):
    def games_come_first(browser):
        page = browser.get("/").text
        return page.index('class="door pizzeria"') < page.index('id="daily"')

    assert games_come_first(client)
    assert games_come_first(as_ann)
    win_against(ann)
    assert games_come_first(as_ann)


def test_the_readers_score_stands_beside_chance(ann, as_ann):
    record = sessions.duel_reader(player_id=ann.pk)
    side = record.seats[0].side
    won, expected = int(move(record, side, 0).match.winner == 0), 0.8 if side == "king" else 0.2
    assert f"Games won {won} / 1 By chance alone {expected}" in text_of(as_ann.get("/tells/"))


def test_the_week_counts_those_who_played_and_starts_afresh(
    ann, bob, eve, client, computer_round, time_machine
):
    time_machine.move_to(datetime(2027, 1, 3, 23, 30, tzinfo=UTC), tick=False)
    computer_round(2, 1)
    won, _lost = move(bet(ann), "king", 0), move(bet(bob, stake=500), "king", 0)
    resign(hotseat(eve), eve)
    win_card_game(meet(ann, bob, "duel"), 0)
    assert rows(client, "week_winnings") == [("ann", 10_000), ("bob", -500)]
    assert (rows(client, "week_wins"), audit.faults()) == ([("ann", 1)], [])
    voiding.void(code=won.match.code, reason="Power cut")
    assert rows(client, "week_winnings") == [("bob", -500)]

    time_machine.move_to(datetime(2027, 1, 4, 0, 30, tzinfo=UTC), tick=False)
    assert rows(client, "week_winnings") == []
    # In Rome those games were on Monday already.
    site_settings.change(SiteSettings(time_zone="Europe/Rome"))
    assert (rows(client, "week_winnings"), audit.faults()) == ([("bob", -500)], [])
    Standing.objects.filter(board="20270104-m").update(value=7)
    assert "shows 7, not -500" in audit.faults()[0]

    time_machine.move_to(datetime(2027, 2, 1, tzinfo=UTC))
    housekeeping.remove_expired(by=datetime(2027, 2, 1, tzinfo=UTC))
    assert set(Standing.objects.values_list("board", flat=True)) == {"balance"}


def test_an_empty_rating_board_says_how_and_how_many_results_are_needed(ann, bob, as_ann):
    resign(meet(ann, bob), bob)
    said = text_of(as_ann.get("/leaderboard/?board=pizza"))
    assert ("play rated games" in said, "4 more rated results put you" in said) == (True, True)


def test_a_profile_shows_recent_games_but_no_practice(ann, bob, as_ann):
    assert "You two have no result yet" in text_of(as_ann.get("/players/bob/"))
    shown, private = resign(meet(ann, bob), bob), resign(hotseat(bob), bob)
    page = as_ann.get("/players/bob/").text
    assert (shown.match.code in page, private.match.code in page) == (True, False)


def test_hidden_ratings_are_on_none_of_ones_own_pages(ann, bob, eve, as_ann):
    done = [resign(meet(ann, bob), bob) for _ in range(5)][-1].match.code
    paths = [
        "/",
        "/players/ann/",
        "/players/bob/",
        "/leaderboard/?board=pizza",
        f"/matches/{done}/",
    ]
    paths += [f"/matches/{done}/review/", meet(ann, eve).match.get_absolute_url()]
    paths += [meet(bob, eve, "duel").match.get_absolute_url()]

    def with_a_rating(client):
        return [p for p in paths if re.search(r"\b1\d{3} \?", text_of(client.get(p)))]

    as_ann.post("/accounts/ratings/", {"hidden": "yes"})
    assert (with_a_rating(as_ann), with_a_rating(page_client(bob))) == ([], paths)
    assert "/watch/" not in as_ann.get(paths[-1]).text


@pytest.mark.parametrize("path", ["/", "/daily/", "/leaderboard/?board=week_wins", "/players/ann/"])
def test_more_games_and_players_need_no_more_queries(ann, as_ann, path):
    counts = []
    for rivals in (1, 10):
        for _ in range(rivals):
            rival = PlayerFactory()
            resign(meet(ann, rival, "duel"), rival)
        as_ann.get(path)
        with CaptureQueriesContext(connection) as made:
            as_ann.get(path)
        counts.append(sum("sitesettings" not in query["sql"] for query in made))
    assert counts[0] == counts[1]


def test_this_weeks_wins_count_as_a_profile_does(ann, bob, client):
    game = meet(ann, bob, "duel")
    hers = game.seat_of(ann.pk)
    for winner in (hers, 1 - hers, hers, hers):
        game = win_card_game(game, winner)
    resign(following(resign(pair(ann, bob), ann)), bob)
    rows = client.get("/leaderboard/?board=week_wins").context["rows"]
    assert ([(row.username, row.value) for row in rows], audit.faults()) == ([("ann", 1)], [])
