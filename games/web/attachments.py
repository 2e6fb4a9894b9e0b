"""Files to download, written piece by piece as the browser reads them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.http import StreamingHttpResponse

from games.web import spreadsheet


def as_csv(
    name: str, header: Sequence[str], rows: Iterable[Sequence[object]]
) -> StreamingHttpResponse:
    return _attach(f"{name}.csv", "text/csv; charset=utf-8", spreadsheet.pieces(header, rows))


def as_json(
    name: str, head: Mapping[str, Any], lists: Mapping[str, Iterable[list[Any]]]
) -> StreamingHttpResponse:
    """Streams one JSON object: the fields of `head`, and then each of `lists`, batch by batch."""
    return _attach(f"{name}.json", "application/json", _json_pieces(head, lists))


def _attach(file: str, content_type: str, pieces: Iterator[str]) -> StreamingHttpResponse:
    disposition = {"Content-Disposition": f'attachment; filename="{file}"'}
    return StreamingHttpResponse(pieces, content_type=content_type, headers=disposition)


def _json_pieces(
    head: Mapping[str, Any], lists: Mapping[str, Iterable[list[Any]]]
) -> Iterator[str]:
    encode = DjangoJSONEncoder(ensure_ascii=False).encode
    yield "{\n " + ",\n ".join(f"{encode(name)}: {encode(value)}" for name, value in head.items())
    for name, batches in lists.items():
        yield f",\n {encode(name)}: ["
        for number, batch in enumerate(filter(None, batches)):
            yield (",\n  " if number else "\n  ") + ",\n  ".join(map(encode, batch))
        yield "\n ]"
    yield "\n}\n"
