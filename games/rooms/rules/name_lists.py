"""Names as they are pasted from a school's export, a spreadsheet or a message.

>>> read("Class 3B\\nN;Surname;Name;Born\\n1;Rossi;Maria;3/4/2012\\n2;O'Neil;Tom;").names
['Maria Rossi', "Tom O'Neil"]
>>> read("Ann, Bob and Carla.").names
['Ann', 'Bob', 'Carla']
"""

import csv
import re
from collections.abc import Collection
from io import StringIO
from typing import NamedTuple

from games.rooms.rules import headings

Row = list[str]

MOST_COLUMNS = 60
_SEPARATORS = "\t;,|"
_PLAIN = str.maketrans({"，": ",", "、": ",", "“": '"', "”": '"', "\ufeff": None})
_QUOTED = re.compile(r'"[^"]*"')
_BULLET = re.compile(r"^(?:[-–—*•·▪◦]+|\(?\d+ ?[.):\-–번](?!\d)|\d+(?= [^\W\d]))")
_AND = re.compile(r"(?:^| )(?:and|ed?|&|그리고) ")
_KOREAN_NAME = re.compile("[가-힣]{3}")
_TITLE = re.compile(r":$|\b(?:class|classe|list|elenco|roster|register)\b|명단|명렬|\d ?학년", re.I)
# A class such as 3B, a sex, or a gradebook's first row.
_NO_NAME = re.compile(r"\d+ ?[^\W\d]|[MF남여]|Points Possible")


class Reading(NamedTuple):
    names: list[str]
    # Rows that hold no name, or only half of one.
    left_out: list[str]
    # Where no heading says which columns make the name: examples from each, and if it was taken.
    columns: list[tuple[str, bool]]


def read(pasted: str, chosen: Collection[int] | None = None) -> Reading:
    """Reads the names from pasted text.

    Without a heading, `chosen` are the columns to use. If it is empty, each cell is a name.
    """
    lines = [line for line in pasted.translate(_PLAIN).splitlines() if line.strip()]
    separator = _separator(lines)
    rows = [row for row in _split(lines, separator) if any(row)]
    if (at := _heading_row(rows)) is not None:
        heading = rows[at]
        pupils = [row for row in rows[at + 1 :] if row != heading]
        found = _by_columns(pupils, headings.name_columns(heading))
        above = [_shown(row) for row in rows[:at] if _filled(row) >= _filled(heading) > 1]
        return found._replace(left_out=above + found.left_out)
    titles = [_shown(row) for row in rows[:-1][:3] if _is_title(row)]
    found = _without_heading([row for row in rows if _shown(row) not in titles], separator, chosen)
    return found._replace(left_out=titles + found.left_out)


def _heading_row(rows: list[Row]) -> int | None:
    """Finds the heading row. The fullest wins, since a title such as "Students" can fit too."""
    ranked = [
        (len(groups[0]), _filled(row), -at)
        for at, row in enumerate(rows[:-1])
        # One word over several columns does not say which of them hold the name.
        if (groups := headings.name_columns(row)) and (len(row) > 1 or len(rows[at + 1]) == 1)
    ]
    return -max(ranked)[2] if ranked else None


def _separator(lines: list[str]) -> str:
    """Picks the separator that most lines have."""
    bare = [_QUOTED.sub("", line) for line in lines]
    # A tab or a semicolon wins a tie with a comma, which is likelier to be part of a name.
    return max(_SEPARATORS, key=lambda each: sum(each in line for line in bare))


def _split(lines: list[str], separator: str) -> list[Row]:
    text = "\n".join(lines)
    # One stray quote would swallow the rest of the list.
    quote = None if text.count('"') % 2 else '"'
    table = csv.reader(StringIO(text), delimiter=separator, quotechar=quote, skipinitialspace=True)
    return [[" ".join(cell.split()) for cell in row] for row in table]


def _by_columns(rows: list[Row], groups: list[list[int]]) -> Reading:
    """Reads a name from each group of columns, so that one row may give several."""
    found = Reading([], [], [])
    for row in rows:
        parts = [[_name_in(row[at]) if at < len(row) else "" for at in group] for group in groups]
        whole = [_joined(each) for each in parts if all(each)]
        found.names.extend(whole)
        if not whole or any(any(each) and not all(each) for each in parts):
            found.left_out.append(_shown(row))
    return found


def _without_heading(rows: list[Row], separator: str, chosen: Collection[int] | None) -> Reading:
    width = min(max(map(len, rows), default=0), MOST_COLUMNS)
    cells = [[row[at] for row in rows if at < len(row) and row[at]] for at in range(width)]
    wordy = [at for at in range(width) if 2 * sum(map(_has_name, cells[at])) > len(cells[at])]
    is_message = _is_message(rows, separator, len(wordy))
    if chosen is None:
        is_whole = bool(wordy) and _holds_whole_names(cells[wordy[0]])
        chosen = [] if is_message else wordy[: 1 if is_whole else 2]
    found = _by_columns(rows, [sorted(chosen)]) if chosen else _one_by_one(rows)
    columns = [(", ".join(each[:3]), at in chosen) for at, each in enumerate(cells)]
    return found._replace(columns=columns if len(wordy) > 1 and not is_message else [])


def _holds_whole_names(column: list[str]) -> bool:
    """Whether a column has mostly full names. If so, the next may be a private remark."""
    names = list(map(_name_in, column))
    whole = sum(" " in name or bool(re.fullmatch("[가-힣]{2,4}", name)) for name in names)
    return 2 * whole > len(names)


def _is_message(rows: list[Row], separator: str, columns: int) -> bool:
    """Whether the names run on, as in a sentence."""
    if len(rows) != 1:
        return (
            separator == "," and bool(rows) and not rows[0][-1] and len({len(r) for r in rows}) > 1
        )
    words = " ".join(rows[0]).split()
    in_korean = len(words) > 1 and all(map(_KOREAN_NAME.fullmatch, words))
    return columns > 2 or in_korean or ";" in separator or bool(_AND.search(" ".join(words)))


def _one_by_one(rows: list[Row]) -> Reading:
    names = []
    for cell in (cell for row in rows for cell in row):
        for part in _AND.split(cell.rpartition(": ")[2].removesuffix(".")):
            words = _name_in(part).split()
            names += words if all(map(_KOREAN_NAME.fullmatch, words)) else [" ".join(words)]
    return Reading(names, [], [])


def _name_in(cell: str) -> str:
    """Extracts a cell's name, without a number before it or an address, date or code beside it."""
    words = _BULLET.sub("", cell).replace(",", " ").strip('" ').split()
    name = " ".join(word for word in words if "@" not in word and sum(map(str.isdigit, word)) < 4)
    return name if any(map(str.isalpha, name)) and not _NO_NAME.fullmatch(name) else ""


def _has_name(cell: str) -> bool:
    return bool(_name_in(cell))


def _joined(parts: list[str]) -> str:
    return "".join(parts) if all("가" <= part[0] <= "힣" for part in parts) else " ".join(parts)


def _is_title(row: Row) -> bool:
    return _filled(row) == 1 and bool(_TITLE.search(_shown(row)) or headings.name_columns(row))


def _filled(row: Row) -> int:
    return sum(map(bool, row))


def _shown(row: Row) -> str:
    return " · ".join(filter(None, row))
