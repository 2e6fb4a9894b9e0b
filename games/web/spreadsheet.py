"""CSV that a spreadsheet opens as meant: Korean intact, text as text, losses as numbers."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from io import StringIO
from itertools import islice

from django.utils.translation import get_language

# A formula, or text such as 007, 1e5, 3-4 or TRUE that would turn into a number, date or boolean.
_NOT_READ_AS_TEXT = re.compile(r"\s*[=+\-@]|[\t\r\n]|\d[\d.,:/e+\- ]*$|(true|false)$", re.I)
# A spreadsheet that splits on another separator than the file's takes no notice of its quotes.
_SEPARATOR = re.compile(r"[;,\t\r\n]")
_START_OF_A_CELL = re.compile(rf"""{_SEPARATOR.pattern}[\s"]*(?P<formula>[=+\-@＝＋－＠])?""")


def cell(value: object) -> object:
    if isinstance(value, datetime):
        return value.astimezone(UTC).strftime("%Y-%m-%d %H:%M:%S")
    if value is None or isinstance(value, int):
        return value if value is None else int(value)
    value = str(value)
    text = _START_OF_A_CELL.sub(_without_formula, value)
    # Letter by letter: normalising a heap of accents together takes quadratic time.
    plain = "".join(unicodedata.normalize("NFKC", character) for character in value)
    return f"'{text}" if _NOT_READ_AS_TEXT.match(plain) else text


def _without_formula(start: re.Match[str]) -> str:
    return _SEPARATOR.sub("\\g<0>'", start[0]) if start["formula"] else start[0]


def pieces(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    # Without the byte-order mark Excel assumes a local code page.
    yield "\ufeff" + _lines([header])
    remaining = iter(rows)
    while batch := [[cell(value) for value in row] for row in islice(remaining, 100)]:
        yield _lines(batch)


def _lines(rows: Iterable[Sequence[object]]) -> str:
    text = StringIO()
    # Excel splits on the system's list separator, which in Italy is the semicolon.
    separator = ";" if get_language() == "it" else ","
    csv.writer(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue()
