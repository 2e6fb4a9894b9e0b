"""What History must list."""

import re
from itertools import combinations, product

from tests.second_count.chronicle import COMPUTERS, Person
from tests.second_count.reading import browser_of, is_found, pages, signed_won, viewers, words

FILTERS = {
    "game": ["pizza", "king_and_slave"],
    "result": ["open", "won", "lost", "shared", "aborted", "drawn"],
    "opponent": [*COMPUTERS, "hotseat", "person"],
    "name": [
        "ann",
        '"anna"',
        '"Zoë Anne"',
        "BOB",
        "soldo",
        "chef",
        "deleted",
        "nonna",
        "luz",
        "pip",
    ],
}
ALONE = [{name: value} for name, values in FILTERS.items() for value in values]
IN_PAIRS = [
    {one: first, other: second}
    for one, other in combinations(FILTERS, 2)
    for first, second in product(FILTERS[one], FILTERS[other])
]
_ROW = re.compile(r'<li id="row-(\w+)"(.*?)(?=<li id="row-|</ul>)', re.S)


def rows(html):
    return _ROW.findall(html)


def listed(browser, **query):
    return [row for page in pages(browser, "/history/", **query) for row in rows(page)]


def lines_of(chronicle, person):
    """Those with no game yet, then the other unfinished ones, and then the newest."""
    tables = chronicle.tables_of(person)
    begun = [table for table in reversed(tables) if not table.games and table.status == "active"]
    dealt = [g.table for g in reversed(chronicle.games) if g is g.table.games[-1]]
    return begun + sorted(filter(tables.__contains__, dealt), key=lambda t: t.status != "active")


def id_of(table):
    return table.games[-1].code if table.games else table.code


def fits(table, person, query):
    against = table.against(person)
    has = {
        "game": [table.game],
        "result": [table.result(person)],
        "opponent": [against, "dealer"] if against in COMPUTERS else [against],
    }
    return all(
        is_found(value, _names(table, person)) if name == "name" else value in has[name]
        for name, value in query.items()
    )


def check_filters(chronicle, person, queries):
    browser, lines = browser_of(person), lines_of(chronicle, person)
    for query in queries:
        expected = [id_of(table) for table in lines if fits(table, person, query)]
        assert [code for code, _row in listed(browser, **query)] == expected, (person.name, query)


def check_lines(chronicle):
    for person in viewers(chronicle):
        shown, lines = listed(browser_of(person)), lines_of(chronicle, person)
        assert [code for code, _row in shown] == list(map(id_of, lines))
        for (_code, row), table in zip(shown, lines, strict=True):
            head = row.partition("<details>")[0]
            chips = re.findall(r'<span class="chip.*?</span>', head, re.S)
            assert table.name_of(table.rival(person)) in words(head)
            assert re.fullmatch(_chips(table, person), words(" ".join(chips))), words(row)
            if table.format != "single" and table.games:
                is_void = all(game.ending == "voided" for game in table.games)
                assert (f"Games won {_score(table, person)}" in words(row)) != is_void
                assert re.findall(r"<li>\s*<a href=./matches/(\w+)", row) == [
                    game.code for game in table.games
                ]


def _names(table, person):
    rival = table.rival(person)
    names = list(COMPUTERS.get(rival) or [table.name_of(rival)])
    for sitter in [person] if table.mode == "hotseat" else [rival]:
        names.append(table.name_of(sitter))
        if isinstance(sitter, Person) and sitter.is_guest and sitter not in table.names:
            names.append(sitter.name)
    return names


def _score(table, person):
    results = [game.result(person) for game in table.games]
    return f"{results.count('won')}–{results.count('lost')}"


def _chips(table, person):
    """A pattern for the words that give a line's result."""
    result, last = table.result(person), table.games[-1] if table.games else None
    total = signed_won(sum(game.gain for game in table.settled))
    money = f" {re.escape(total)}" if table.brought and table.games else ""
    if result == "open":
        return f"Under way{money}" if table.format in ("session", "trial") else "(Your|Their) move"
    if result == "aborted" and last.ending == "voided":
        return "Voided"
    if result == "aborted":
        return f"Stopped at {_score(table, person)}" if table.settled else "Aborted"
    if result == "shared":
        return re.escape(f"{table.name_of(last.sitters[last.winner])} wins")
    return money.strip() if table.format == "session" else f"{result.title()}{money}"
