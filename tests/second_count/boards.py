"""What the boards, the profiles and the ladder must show."""

import re
from collections import Counter
from datetime import timedelta

from tests.second_count import history
from tests.second_count.chronicle import COMPUTERS, LEVELS, RIVALS
from tests.second_count.reading import (
    browser_of,
    items,
    pages,
    script_of,
    signed_won,
    table_rows,
    viewers,
    won,
    words,
)

RATED = {"pizza": "pizza", "duel": "king_and_slave"}
IN_THE_API = ["balance", "rivals", *RATED, *LEVELS]
BOARDS = [*IN_THE_API, "daily", "week_wins", "week_winnings"]


def check_board(chronicle, board):
    ranked = _ranked(chronicle, board)
    assert ranked, "The story should put someone on every board."
    show = {"balance": won, "week_winnings": signed_won}.get(board, str)
    for viewer in viewers(chronicle)[:: 1 if chronicle.is_long else 4]:
        shown = pages(browser_of(viewer), "/leaderboard/", board=board)
        rows = [_plain(row) for page in shown for row in table_rows(page)]
        expected = [f"{rank} {person.name} {show(value)}" for rank, person, value in ranked]
        # The viewer's own row is repeated under each page that lacks it.
        own = [row for row in expected if row.split()[1] == viewer.name]
        assert [row for row in rows if row not in own] == [r for r in expected if r not in own]
        assert set(rows) == set(expected)
    if board in IN_THE_API:
        told = items(script_of(chronicle.people[0]), "/leaderboard", board=board)
        assert [(row["rank"], row["username"], row["value"]) for row in told] == [
            (rank, person.name, value) for rank, person, value in ranked
        ]


def check_profiles(chronicle):
    for viewer in viewers(chronicle)[:: 1 if chronicle.is_long else 4]:
        browser = browser_of(viewer)
        for person in chronicle.people:
            page = browser.get(f"/players/{person.name}/")
            assert page.status_code == (200 if person.is_ranked else 404)
            if person.is_ranked:
                _check_profile(chronicle, person, viewer, page.text)


def check_ladder(chronicle, person):
    trials = [table for table in chronicle.tables_of(person) if table.format == "trial"]
    beaten = chronicle.beaten_by(person)
    under_way = {trial.sitters[1] for trial in trials if trial.status == "active"}
    page = browser_of(person).get("/rivals/").text
    rungs = dict(re.findall(r'<li id="rung-(\w+)"(.*?)</li>', page, re.S))
    assert {r: ("Beaten" in rungs[r], "Under way" in rungs[r]) for r in RIVALS} == {
        rival: (rival in beaten, rival in under_way) for rival in RIVALS
    }
    told = script_of(person).get("/api/v1/rivals").json()["items"]
    begun = Counter(trial.sitters[1] for trial in trials)
    assert [
        (row["rival"], row["beaten"], row["trials"]) for row in told if row["rival"] in RIVALS
    ] == [(rival, rival in beaten, begun[rival]) for rival in RIVALS]


def _plain(row):
    return re.sub(r" you| ?\?| provisional", "", row)


def _ranked(chronicle, board):
    values = {p: _value(chronicle, p, board) for p in chronicle.people if p.is_ranked}
    values = {person: value for person, value in values.items() if value is not None}
    return [
        (1 + sum(other > values[person] for other in values.values()), person, values[person])
        for person in sorted(values, key=lambda person: -values[person])
    ]


def _value(chronicle, person, board):
    """None keeps the person off the board."""
    tables, today = chronicle.tables_of(person), chronicle.now.date()
    if board == "balance":
        return person.balance if any(table.settled for table in tables) else None
    if board == "rivals":
        return len(chronicle.beaten_by(person)) or None
    if board in RATED:
        rating = chronicle.rating(person, RATED[board])
        return round(rating.value) if len(rating.results) >= 5 else None
    if board == "daily":
        finished = [t.result(person) for t in tables if t.day == today and t.settled]
        return finished.count("won") if finished else None
    results = _results(chronicle, person)
    if board in LEVELS:
        classic = [r for game, r in results if board in game.sitters and _is_classic(game)]
        return classic.count("won") or None
    monday = today - timedelta(days=today.weekday())
    this_week = [(game, result) for game, result in results if game.ended.date() >= monday]
    if board == "week_wins":
        return sum(result == "won" for _game, result in this_week) or None
    gains = [game.gain for game, _result in this_week if game.stake]
    return sum(gains) if gains else None


def _is_classic(game):
    return not game.table.has_house_rules


def _results(chronicle, person):
    """Each result on the public record, with the game that decided it. Every bet is one."""
    found = []
    for table in filter(lambda table: table.is_on_record, chronicle.tables_of(person)):
        if table.format == "session":
            found += [(game, game.result(person)) for game in table.settled]
        elif table.status == "finished":
            found.append((table.games[-1], table.result(person)))
    return found


def _tallies(results, person, *, one_rival=False):
    counts = Counter((_kind(game), game.table.against(person), r) for game, r in results)
    labels = {bot: label for bot, (_name, label) in COMPUTERS.items()} | {
        "person": "Another player"
    }
    rows = []
    for kind, against in {key[:2] for key in counts}:
        wins, draws, losses = (counts[kind, against, each] for each in ("won", "drawn", "lost"))
        draws = draws if against in ("person", "reader") else "–"
        rows.append(f"{kind}{'' if one_rival else ' ' + labels[against]} {wins} {draws} {losses}")
    return rows


def _kind(game):
    cards = "King and Slave" if game.stake else "King and Slave duel"
    return "Poisoned Pizza" if game.pile else cards


def _check_profile(chronicle, person, viewer, page):
    results, text = _results(chronicle, person), words(page)
    together = [r for r in _results(chronicle, viewer) if person in r[0].sitters]
    expected = _tallies(results, person)
    expected += _tallies(together, viewer, one_rival=True) if viewer is not person else []
    assert sorted(table_rows(page)) == sorted(expected)
    assert f"Balance {won(person.balance)} " in text
    for title, game in (("Poisoned Pizza", "pizza"), ("King and Slave duel", "king_and_slave")):
        if count := len((rating := chronicle.rating(person, game)).results):
            assert f"{title} {round(rating.value)} {count} rated result" in _plain(text)
    trophies = re.search(r'<ul class="trophies">.*?</ul>|$', page, re.S)[0]
    assert words(trophies) == " ".join(COMPUTERS[r][0] for r in chronicle.beaten_by(person))
    ended = {game.code: game.ended for game, _result in results}
    recent = [ended[code] for code, _row in history.rows(page)]
    assert recent == sorted(ended.values(), reverse=True)[:6]
