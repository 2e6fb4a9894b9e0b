"""CSV that a spreadsheet opens as meant: Korean intact, text as text, losses as numbers."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from io import StringIO
from itertools import islice

from django.http import HttpResponse
from django.utils.translation import get_language

# A formula, or text such as 007, 1e5, 3-4 or TRUE that would turn into a number, date or boolean.
_NOT_READ_AS_TEXT = re.compile(r"\s*[=+\-@]|[\t\r\n]|\d[\d.,:/e+\- ]*$|(true|false)$", re.I)
# A spreadsheet that splits on another separator than the file's takes no notice of its quotes.
_FORMULA_AFTER_A_SEPARATOR = re.compile(r"""[;,\t\r\n](?=[\s"]*[=+\-@＝＋－＠])""")


def cell(value: object) -> object:
    if isinstance(value, datetime):
        return value.astimezone(UTC).strftime("%Y-%m-%d %H:%M:%S")
    if not isinstance(value, str):
        return value
    text = _FORMULA_AFTER_A_SEPARATOR.sub("\\g<0>'", value)
    return f"'{text}" if _NOT_READ_AS_TEXT.match(unicodedata.normalize("NFKC", value)) else text


def download(name: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> HttpResponse:
    """In one piece. The site itself streams its files."""
    response = HttpResponse(_pieces(header, rows), content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="{name}.csv"'
    return response


def _pieces(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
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
