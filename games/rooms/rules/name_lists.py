"""Names as they are pasted from a spreadsheet or a message.

>>> read("Surname\\tName\\n1\\tRossi\\tMaria\\tm@example.org\\n2\\tO'Neil\\tTom")
['Rossi Maria', "O'Neil Tom"]
>>> read("Ann, Bob and Carla.")
['Ann', 'Bob', 'Carla']
"""

import re

_BULLET = re.compile(r"^\s*(?:[-–—*•·▪◦]+|\(?\d+\s?[.):\-–번](?!\d)|\d+(?=\s+[^\W\d]))\s*")
_BETWEEN_CELLS = re.compile(r"[\t,;|，、]")
_LAST_AND = re.compile(r"(?:^|\s)(?:and|ed?|&|그리고)\s")
_KOREAN_NAMES = re.compile("[가-힣]{3}(?: +[가-힣]{3})+")
# What leads a message's names in, a list's title, and an address beside a name.
_ASIDE = re.compile(r"^[^\t,;]*:(?=\s|$)|^\s*(?i:classe?) \d\S*\s*$|<[^<>]*>")
# A class such as 3B, a date, a mark, a sex, or an email address.
_NOT_A_NAME = re.compile(r"[\W\d]*|\d+\s?[^\W\d]|[MF남여]|[^\s@]+@[^\s.]+\.\S+")
_HEADING = re.compile(
    "names?|first|last|full|given|family|surname|nickname|students?|pupils?|class|e-?mail|no?|nr|id"
    "|and|nom[ei]|cognome|alunn[oai]|student[ei]|classe|e|이름|성명?|번호|학번|학생|반|이메일|닉네임"
)


def is_a_guess(pasted: str) -> bool:
    """Whether more than numbering was changed, so that the writer should see the result."""
    lines = (" ".join(_BULLET.sub("", line).split()) for line in pasted.splitlines())
    return read(pasted) != list(filter(None, lines))


def read(pasted: str) -> list[str]:
    lines = [_ASIDE.sub("", line) for line in pasted.splitlines()]
    lines = [line for line in lines if line.strip()]
    is_table = len(lines) > 1 and _is_heading(lines[0])
    lines = lines[is_table:]
    if len(lines) == 1 and ";" in lines[0] and not is_table:
        lines, is_table = lines[0].split(";"), True
    elif len(lines) == 1:
        lines = [_LAST_AND.sub(", ", _KOREAN_NAMES.sub(_with_commas, lines[0]))]
    rows = [_cells(line) for line in lines]
    if is_table or _has_a_name_a_line(lines, rows):
        return [" ".join(row) for row in rows if row]
    return [name for row in rows if row for name in (*row[:-1], *_split_last(row))]


def _with_commas(names: re.Match[str]) -> str:
    return ", ".join(names[0].split())


def _is_heading(line: str) -> bool:
    """One known heading is enough: the other columns can be anything."""
    cells = (re.findall(r"[\w-]+", cell.casefold()) for cell in _BETWEEN_CELLS.split(line))
    return any(len("".join(words)) > 1 and all(map(_HEADING.fullmatch, words)) for words in cells)


def _cells(line: str) -> list[str]:
    cells = _BETWEEN_CELLS.split(_BULLET.sub("", line))
    bare = (" ".join(cell.split()).strip('"“” ') for cell in cells)
    return [cell for cell in bare if not _NOT_A_NAME.fullmatch(cell)]


def _has_a_name_a_line(lines: list[str], rows: list[list[str]]) -> bool:
    """Two cells are a surname and a name, unless they are all there is, or the list runs on."""
    if len(lines) == 1:
        return "\t" in lines[0] and len(rows[0]) <= 2
    if any("\t" in line for line in lines):
        return True
    runs_on = any(line.rstrip().endswith(",") for line in lines[:-1])
    return not runs_on and all(len(row) <= 2 for row in rows)


def _split_last(row: list[str]) -> list[str]:
    if len(row) == 1:
        return row
    return [name for part in _LAST_AND.split(row[-1].rstrip(".")) if (name := part.strip())]
