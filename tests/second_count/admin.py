"""What the admin's lists and exports must hold."""

from itertools import combinations, product
from urllib.parse import urlencode

from tests.second_count.chronicle import Person
from tests.second_count.reading import as_cells, is_found, sheet, table_rows

NAMES = ["ann", '"anna"', '"Zoë Anne"', "민준", "deleted", "guard", "nonna", "pip", "nobody"]
ENDINGS = ["poison", "cards", "resigned", "timeout", "no_show", "both_late", "stopped", "voided"]
STATUSES = ["active", "finished", "aborted"]


def check_matches(chronicle, staff):
    days = sorted({game.started.day for game in chronicle.games if game.started.month == 3})
    filters = {
        "game__exact": (["pizza", "king_and_slave"], lambda game, v: game.table.game == v),
        "mode__exact": (
            ["computer", "practice", "hotseat", "people"],
            lambda game, v: game.table.mode == v,
        ),
        "status__exact": (STATUSES, lambda game, v: game.status == v),
        "ending__exact": (ENDINGS, lambda game, v: game.ending == v),
        "rated__exact": ([0, 1], lambda game, v: game.table.rated == v),
        "of_player": _of_player(chronicle, lambda game: game.sitters),
        "created_at__day": (days[:3], lambda g, v: (g.started.month, g.started.day) == (3, v)),
        "q": (_terms(chronicle), lambda game, v: _is_at(v, game.table, [game])),
    }
    columns = ("id", "game", "mode", "status", "ending", "seat_0", "seat_1", "winner", "net")

    def row(game):
        names = [game.table.name_of(sitter, for_staff=True) for sitter in game.sitters]
        winner = None if game.winner is None else names[game.winner]
        facts = (game.table.game, game.table.mode, game.status, game.ending)
        return (game.code, *facts, *names, winner, game.gain)

    _check(chronicle, staff, "match", chronicle.games, filters, columns, row)
    moves = sheet(
        _export(staff, "match", {}, "export_csv_moves"), "match", "turn", "seat", "action"
    )
    assert moves == as_cells((g.code, *move) for g in reversed(chronicle.games) for move in g.moves)


def check_series(chronicle, staff):
    filters = {
        "kind__exact": (["session", "duel", "pair", "trial"], lambda table, v: table.format == v),
        "status__exact": (STATUSES, lambda table, v: table.status == v),
        "game": (["pizza", "king_and_slave"], lambda table, v: table.game == v),
        "of_player": _of_player(chronicle, lambda table: table.sitters),
        "q": (_terms(chronicle), lambda table, v: _is_at(v, table, table.games)),
    }
    columns = ("id", "kind", "status", "brought", "purse", "winner")

    def row(table):
        winner = table.winner and table.games and table.name_of(table.winner, for_staff=True)
        return (table.code, table.format, table.status, table.brought, table.purse, winner or None)

    _check(
        chronicle, staff, "series", [t for t in chronicle.tables if t.code], filters, columns, row
    )


def check_money(chronicle, staff, staff_member):
    def is_about(owned, term):
        person, entry = owned
        ids = [entry.game.code, entry.game.table.code] if entry.game else []
        return term in ids or is_found(term, _names(person))

    people = [*chronicle.people, staff_member]
    entries = [(person, entry) for person in people for entry in person.ledger]
    kinds = ["grant", "stake", "payout", "refill", "adjustment", "void"]
    filters = {
        "kind__exact": (kinds, lambda owned, v: owned[1].kind == v),
        "of_player": _of_player(chronicle, lambda owned: [owned[0]]),
        "q": (_terms(chronicle), is_about),
    }
    columns = ("player", "kind", "amount", "balance_after")

    def row(owned):
        return (owned[0].to_staff, *owned[1][:3])

    _check(chronicle, staff, "ledgerentry", entries, filters, columns, row, order=sorted)


def check_players(chronicle, staff, staff_member):
    filters = {
        "user__is_active__exact": ([0, 1], lambda p, v: p.active == v and not p.deleted),
        "q": (NAMES, lambda person, v: is_found(v, _names(person))),
    }

    def row(person):
        return (person.to_staff, person.balance, int(person.active))

    people = [*chronicle.people, staff_member]
    _check(chronicle, staff, "player", people, filters, ("name", "balance", "active"), row)


def _check(chronicle, staff, model, records, filters, columns, row, order=list):
    """Each filter alone, and in a long story a spread of their pairs too."""
    queries = [{}, *({name: v} for name, (values, _test) in filters.items() for v in values)]
    if chronicle.is_long:
        for one, other in combinations(filters, 2):
            pairs = list(product(filters[one][0], filters[other][0]))
            queries += [{one: first, other: second} for first, second in pairs[::5]]
    for query in queries:
        found = [r for r in records if all(filters[name][1](r, v) for name, v in query.items())]
        if "created_at__day" in query:
            query |= {"created_at__year": 2027, "created_at__month": 3}
        expected = order(as_cells(map(row, reversed(found))))
        assert order(sheet(_export(staff, model, query), *columns)) == expected, query
        if chronicle.is_long or len(query) != 1:
            page = staff.get(f"/admin/games/{model}/", query).text
            rows = table_rows(page)
            assert len(rows) == min(len(found), 50), query
            if order is list:
                assert all(map(str.startswith, rows, (cells[0] for cells in expected))), query


def _export(staff, model, query, action="export_csv"):
    fields = {"action": action, "select_across": 1, "index": 0, "_selected_action": 1}
    return staff.post(f"/admin/games/{model}/?{urlencode(query)}", fields)


def _of_player(chronicle, sitters_of):
    def is_theirs(record, pk):
        return any(getattr(sitter, "pk", None) == pk for sitter in sitters_of(record))

    return [person.pk for person in chronicle.people], is_theirs


def _terms(chronicle):
    bet = next(game for game in chronicle.games if game.stake)
    return [*NAMES, bet.code, bet.table.code]


def _names(person):
    return [person.to_staff] if person.deleted else [person.to_staff, person.name]


def _is_at(term, table, games):
    """Whether a search finds these games of a table: by an id, or by anyone's name."""
    names = [name for person in table.people for name in _names(person)]
    shown = [sitter for sitter in table.sitters if games or isinstance(sitter, Person)]
    names += [table.name_of(sitter, for_staff=True) for sitter in shown]
    return term in [table.code, *(game.code for game in games)] or is_found(term, names)
