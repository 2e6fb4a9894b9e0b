"""Every list and figure agrees with a plain record of a random history."""

import pytest

from games import audit
from games.queries import boards as board_queries
from tests.factories import PlayerFactory
from tests.second_count import admin, boards, history, own_data
from tests.second_count.chronicle import Person
from tests.second_count.reading import browser_of, viewers


@pytest.fixture
def keeper(chronicle):
    person = Person(PlayerFactory(username="keeper", is_staff=True).pk, "keeper")
    person.post("grant", 100_000)
    return person


def test_the_story_has_everything_and_passes_the_audit(chronicle):
    tables, ann = chronicle.tables, chronicle.people[0]
    assert {table.format for table in tables} == {"single", "pair", "duel", "session", "trial"}
    assert {table.venue for table in tables} == {"", "daily", "rivals", "room"}
    assert {table.mode for table in tables} == {"computer", "practice", "hotseat", "people"}
    assert {game.ending for game in chronicle.games} == {"", *admin.ENDINGS}
    lines = history.lines_of(chronicle, ann)
    assert {table.result(ann) for table in lines} == set(history.FILTERS["result"])
    assert len(lines) > 20
    assert audit.faults() == []


def test_history_tells_each_line_rightly(chronicle):
    history.check_lines(chronicle)


def test_history_under_each_filter(chronicle):
    for person in viewers(chronicle)[: None if chronicle.is_long else 1]:
        history.check_filters(chronicle, person, history.ALONE)


def test_history_under_each_pair_of_filters(chronicle):
    ann, *others = viewers(chronicle)
    history.check_filters(chronicle, ann, history.IN_PAIRS[:: 1 if chronicle.is_long else 11])
    for start, person in enumerate(others if chronicle.is_long else []):
        history.check_filters(chronicle, person, history.IN_PAIRS[start :: len(others)])


@pytest.mark.parametrize("board", boards.BOARDS)
def test_a_board(chronicle, monkeypatch, board):
    monkeypatch.setattr(board_queries, "PAGE_SIZE", 3)
    boards.check_board(chronicle, board)


def test_profiles(chronicle):
    boards.check_profiles(chronicle)


def test_the_ladder(chronicle):
    for person in viewers(chronicle):
        boards.check_ladder(chronicle, person)


@pytest.mark.parametrize("check", [own_data.check_statement, own_data.check_chart])
def test_a_balance(chronicle, check):
    for person in viewers(chronicle):
        check(person)


@pytest.mark.parametrize("check", [own_data.check_spreadsheets, own_data.check_documents])
def test_downloads_and_the_api(chronicle, check):
    for person in viewers(chronicle):
        check(chronicle, person)


@pytest.mark.parametrize("check", [admin.check_matches, admin.check_series])
def test_the_admins_games(chronicle, keeper, check):
    check(chronicle, browser_of(keeper))


def test_the_admins_money(chronicle, keeper):
    admin.check_money(chronicle, browser_of(keeper), keeper)
    admin.check_players(chronicle, browser_of(keeper), keeper)
