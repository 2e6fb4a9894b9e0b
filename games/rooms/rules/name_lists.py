"""Names as they are pasted from a school's export, a spreadsheet or a message.

>>> read("Class 3B\\nN;Surname;Name;Born\\n1;Rossi;Maria;3/4/2012\\n2;O'Neil;Tom;").names
['Maria Rossi', "Tom O'Neil"]
>>> read("Ann, Bob and Carla.").names
['Ann', 'Bob', 'Carla']
"""

import csv
import re
from collections import Counter
from io import StringIO
from itertools import chain, product
from typing import NamedTuple
from unicodedata import normalize

from games.rooms.rules import headings

Row = list[str]

MOST_COLUMNS = 60
_PLAIN = str.maketrans({"，": ",", "、": ",", "“": '"', "”": '"', "\ufeff": None})
_BULLET = re.compile(r"^(?:[-–—*•·▪◦]+|\(?\d+ ?[.):\-–번](?!\d)|\d+(?= [^\W\d]))")
_INITIALS = re.compile(r"^([A-Z])[A-Z](?=\1[a-z])")  # Moodle's stand-in for a photo: "AQAda Quill".
_AND = re.compile(r"(?:^| )(?:and|ed?|&|그리고) ")
_KOREAN_NAME = re.compile("[가-힣]{3}")
_KOREAN_FAMILY = re.compile("[가-힣]|남궁|황보|제갈|선우|독고")
_TITLE = re.compile(r"[:=]$|\b(?:classe?|list|elenco|roster|register)\b|명단|명렬|\d ?학년", re.I)
# A class such as 3B, a sex, a gradebook's first row, or Moodle's "Select 'Ada Quill'".
_NO_NAME = re.compile(r"\d+ ?[^\W\d]|[MF]|Points Possible|Sele\w+ '.+'|'.+' 선택")


class ClassList(NamedTuple):
    names: list[str]
    left_out: list[str]  # Titles, and rows that hold no whole name.
    columns: list[tuple[str, bool]]  # The first cells of each column, and if it was taken.
    has_heading: bool
    are_alike: bool
    are_halves: bool


def read(pasted: str, ticked: list[int] | None = None, headed: bool | None = None) -> ClassList:
    """Reads the names in the ticked columns, or in every cell if none is. None asks for a guess."""
    rows, separator = _split(pasted)
    above, heading, rows = _around_heading(rows, headed)
    width = min(max(map(len, [heading, *rows])), MOST_COLUMNS)
    cells = [[_name_in(row[at]) for row in rows if at < len(row)] for at in range(width)]
    wordy = {at: column for at, column in enumerate(cells) if 2 * _filled(column) > len(column)}
    is_message = not heading and _is_message(rows, separator, len(wordy))
    groups = headings.name_columns(heading[:width]) or [[] if is_message else _likeliest(wordy)]
    taken = sorted(at for group in groups for at in group)
    if ticked not in (None, taken):
        groups, taken = [ticked], ticked
    names, left_out = _by_columns(rows, groups, heading) if taken else (_one_by_one(rows), [])
    tops = [[row[at] for row in [heading, *rows] if any(row[at : at + 1])] for at in range(width)]
    is_table = width > 1 and not (is_message and f"{separator} " in pasted)
    columns = [(_shown(top[:4]), at in taken) for at, top in enumerate(tops) if is_table]
    # The other half would be in another column, but not in one that says the same of everyone.
    varied = [at for at, column in wordy.items() if at in taken or len(set(column)) > 1]
    are_halves = len(groups[0]) == 1 < len(varied if rows[1:] else wordy) and not _are_whole(names)
    are_alike = 2 * sum(count for count in Counter(names).values() if count > 1) > len(names)
    return ClassList(names, above + left_out, columns, bool(heading), are_alike, are_halves)


def _split(pasted: str) -> tuple[list[Row], str]:
    """Splits text into rows at the separator that most lines have, and returns that too."""
    text = "\n".join(normalize("NFC", pasted).translate(_PLAIN).splitlines())
    bare = [re.sub(r'"[^"]*"', "", line) for line in text.splitlines() if line.strip()]
    # A tab or a semicolon wins a tie with a comma, which is likelier to be part of a name.
    separator = max("\t;,|", key=lambda each: sum(each in line for line in bare))
    # One stray quote would swallow the rest of the list.
    quote = None if text.count('"') % 2 else '"'
    table = csv.reader(StringIO(text), delimiter=separator, quotechar=quote, skipinitialspace=True)
    return list(filter(any, ([" ".join(cell.split()) for cell in row] for row in table))), separator


def _around_heading(rows: list[Row], headed: bool | None) -> tuple[list[str], Row, list[Row]]:
    """Splits rows into those left out at the top, the heading if there is one, and the pupils."""
    above, at = [], None if headed is False else _heading_row(rows)
    if at is None:
        above = [_shown(row) for row in rows[:-1][:3] if _is_title(row)]
        rows = [row for row in rows if _shown(row) not in above]
        if not (headed and rows):
            return above, [], rows
        # A row that is much emptier than the last is a title in other words.
        least = _filled(rows[-1]) / 2
        at = next(at for at, row in enumerate(rows) if _filled(row) >= least)
    full = _filled(rows[at])
    above += [_shown(row) for row in rows[:at] if _filled(row) >= full]
    return above, rows[at], [row for row in rows[at + 1 :] if row != rows[at]]


def _heading_row(rows: list[Row]) -> int | None:
    """Finds the heading row. The fullest wins, since a title such as "Students" can fit too."""
    seen = Counter(cell for row in set(map(tuple, rows)) for cell in enumerate(row))
    width = max(map(len, rows), default=0)
    ranked = [
        (len(name), _filled(row), -at)
        for at, row in enumerate(rows[:-1])
        for name in headings.name_columns(row)[:1]
        # A lone word is no heading over several columns, or if other rows have it in its column.
        if name[1:] or (seen[name[0], row[name[0]]] == 1 and (row[1:] or width == 1))
    ]
    return -max(ranked)[2] if ranked else None


def _likeliest(wordy: dict[int, list[str]]) -> list[int]:
    """Guesses the columns of the name. What follows a whole name may be a private remark."""
    varied = [at for at, column in wordy.items() if not _repeats(column)] or list(wordy)[:1]
    return varied[: 1 if varied and _are_whole(wordy[varied[0]]) else 2]


def _are_whole(names: list[str]) -> bool:
    return 2 * sum(bool(re.search(" |^[가-힣]{3,4}$", name)) for name in names) > len(names)


def _repeats(column: list[str]) -> bool:
    """Whether a column is a sex, or mostly one value. But half a Korean class may be Kims."""
    [(value, count)] = Counter(column).most_common(1)
    is_mostly_one = count > max(1, len(column) / 2) and not _KOREAN_FAMILY.fullmatch(value)
    return is_mostly_one or set(column) <= {"남", "여", ""}


def _by_columns(rows: list[Row], groups: list[list[int]], heading: Row) -> tuple[Row, Row]:
    """Reads a name from each group of columns. Returns the names, and the rows that lack one."""
    names, left_out, family = [], [], headings.family_columns(heading)
    for row, group in product(rows, groups):
        parts = [(at in family, _name_in(row[at]) if at < len(row) else "") for at in group]
        if all(part for _, part in parts):
            names.append(_joined(parts))
        elif group is groups[0] or any(part for _, part in parts):
            left_out.append(_shown(row))
    return names, left_out


def _joined(parts: list[tuple[bool, str]]) -> str:
    """Joins the parts of a name. The family name, marked True, goes last, or first in Korean."""
    if not all("가" <= part[0] <= "힣" for _, part in parts):
        return " ".join(part for _, part in sorted(parts, key=lambda each: each[0]))
    parts = sorted(parts, key=lambda each: (not _KOREAN_FAMILY.fullmatch(each[1]), not each[0]))
    return "".join(part for _, part in parts)


def _is_message(rows: list[Row], separator: str, columns: int) -> bool:
    """Whether the names run on, as in a sentence."""
    if len(rows) != 1:
        return separator == "," and len(set(map(len, rows))) > 1 and not rows[0][-1]
    words = " ".join(rows[0]).split()
    in_korean = len(words) > 1 and all(map(_KOREAN_NAME.fullmatch, words))
    return columns > 2 or in_korean or ";" in separator or bool(_AND.search(" ".join(words)))


def _one_by_one(rows: list[Row]) -> list[str]:
    names = []
    for cell in chain(*rows):
        for part in _AND.split(cell.rpartition(": ")[2].removesuffix(".")):
            words = _name_in(part).split()
            names += words if all(map(_KOREAN_NAME.fullmatch, words)) else [" ".join(words)]
    return names


def _name_in(cell: str) -> str:
    """Extracts a cell's name, without a number before it or an address, date or code beside it."""
    words = _INITIALS.sub("", _BULLET.sub("", cell)).replace(",", " ").strip('" ').split()
    name = " ".join(word for word in words if "@" not in word and sum(map(str.isdigit, word)) < 4)
    return name if any(map(str.isalpha, name)) and not _NO_NAME.fullmatch(name) else ""


def _is_title(row: Row) -> bool:
    return _filled(row) == 1 and bool(_TITLE.search(_shown(row)) or headings.name_columns(row))


def _filled(row: Row) -> int:
    return sum(map(bool, row))


def _shown(row: Row) -> str:
    return " · ".join(filter(None, row))
