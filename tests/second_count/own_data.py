"""What a player's statement, downloads and API lists must hold."""

import json
import re
from itertools import groupby

import pytest

from tests.second_count.chronicle import COMPUTERS
from tests.second_count.reading import (
    as_cells,
    browser_of,
    items,
    pages,
    script_of,
    sheet,
    signed_won,
    table_rows,
    won,
    words,
)

_KINDS = {
    "grant": "Welcome grant",
    "stake": "Stake",
    "payout": "Payout",
    "refill": "Refill",
    "adjustment": "Adjustment by staff",
    "void": "Voided game",
}


def check_statement(person):
    shown, changes = list(pages(browser_of(person), "/balance/")), _changes(person)
    rows = [row for page in shown for row in table_rows(page)]
    assert len(rows) == len(changes)
    for row, (entry, amount) in zip(reversed(rows), changes, strict=True):
        title = "Trial voided" if _voided_trial(entry) else _KINDS[entry.kind]
        opponent = f" vs {COMPUTERS[entry.game.sitters[1]][0]} " if entry.game else ""
        assert row.startswith(title + opponent)
        assert entry.reason in row
        assert row.endswith(f" {signed_won(amount)} {won(entry.after)}")
    assert f"Balance {won(person.balance)} " in words(shown[0])


def check_chart(person):
    page = browser_of(person).get("/balance/").text
    values = [entry.after for entry, _amount in _changes(person)][-200:]
    line = re.search(r'<polyline points="([^"]*)"', page)
    assert bool(line) == (len(values) > 1)
    if line:
        low, high = min(values), max(values)
        heights = [(152 - float(point.split(",")[1])) / 144 for point in line[1].split()]
        assert heights == pytest.approx([(v - low) / (high - low) for v in values], abs=0.001)
        assert f"between {won(low)} and {won(high)}" in page


def check_spreadsheets(chronicle, person):
    browser = browser_of(person)
    columns = ("id", "game", "mode", "opponent", "result", "side", "stake", "net")
    assert sheet(browser.get("/accounts/history.csv"), *columns) == as_cells(
        (
            *(game.code, game.table.game, game.table.mode, _rival(game, person)),
            *(game.result(person), game.sides[game.sitters.index(person)], game.stake, game.gain),
        )
        for game in chronicle.games_of(person)
    )
    columns = ("kind", "amount", "balance_after", "match", "reason")
    assert sheet(browser.get("/accounts/ledger.csv"), *columns) == as_cells(_ledger(person))


def check_documents(chronicle, person):
    script, tables = script_of(person), chronicle.tables_of(person)
    download = json.loads(browser_of(person).get("/accounts/data.json").getvalue())
    for matches in (items(script, "/matches"), download["matches"]):
        assert [(m["id"], m["status"], m["winner"], m["ending"], m["stake"]) for m in matches] == [
            (game.code, game.status, game.winner, game.ending or None, game.stake or None)
            for game in chronicle.games_of(person)
        ]
    for ledger in (items(script, "/ledger"), download["ledger"]):
        assert [tuple(entry.values())[1:] for entry in ledger] == _ledger(person)
    for me in (script.get("/api/v1/me").json(), download):
        assert (me["username"], me["balance"]) == (person.to_staff, person.balance)
        for contest, game in (("pizza", "pizza"), ("duel", "king_and_slave")):
            told, rating = me["ratings"][contest], chronicle.rating(person, game)
            assert told["rating"] == pytest.approx(rating.value, abs=0.01)
            assert told["games"] == len(rating.results)
    assert sorted((s["code"], s["status"], s["purse"]) for s in download["sessions"]) == sorted(
        (table.code, table.status, table.purse) for table in tables if table.format == "session"
    )
    assert sorted((t["rival"], t["status"], t["games"]) for t in download["trials"]) == sorted(
        (table.sitters[1], _trial_status(table), [game.code for game in table.games])
        for table in tables
        if table.format == "trial"
    )
    assert sorted((s["day"], s["number"], s["result"]) for s in download["daily"]) == sorted(
        (str(table.day), table.course, table.result(person)) for table in tables if table.day
    )
    today = script.get("/api/v1/daily").json()
    assert [(c["match"], c["result"]) for c in today["courses"] if c["match"]] == [
        (table.games[0].code, table.result(person) if table.settled else None)
        for table in tables
        if table.day == chronicle.now.date()
    ]


def _trial_status(table):
    result = table.result(table.sitters[0])
    return {"open": "active", "aborted": "void"}.get(result, result)


def _rival(game, person):
    rival = game.table.rival(person)
    return COMPUTERS[rival][1] if rival in COMPUTERS else game.table.name_of(rival)


def _ledger(person):
    return [
        (entry.kind, entry.amount, entry.after, entry.game and entry.game.code, entry.reason)
        for entry in reversed(person.ledger)
    ]


def _voided_trial(entry):
    return entry.kind == "void" and entry.game.table.format == "trial" and entry.game.table


def _changes(person):
    """The last entry and the amount of each thing that happened. A voided trial is one."""
    runs = [list(run) for _, run in groupby(person.ledger, lambda e: _voided_trial(e) or object())]
    return [(run[-1], sum(entry.amount for entry in run)) for run in runs]
