from array import array
from collections.abc import Iterator
from itertools import chain
from typing import TypeVar

from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)

SIZE = 100


def in_batches(rows: QuerySet[M]) -> Iterator[list[M]]:
    """Yields the rows that exist now, in order, with no cursor or transaction between batches."""
    return _fetch(
        rows, array("q", rows.values_list("pk", flat=True).prefetch_related(None).iterator())
    )


def one_by_one(rows: QuerySet[M]) -> Iterator[M]:
    return chain.from_iterable(in_batches(rows))


def _fetch(rows: QuerySet[M], ids: "array[int]") -> Iterator[list[M]]:
    # With its filters the database might search them again for each batch.
    by_id = rows.order_by()
    by_id.query.clear_where()
    for start in range(0, len(ids), SIZE):
        batch = ids[start : start + SIZE].tolist()
        found = {row.pk: row for row in by_id.filter(pk__in=batch)}
        yield [found[pk] for pk in batch if pk in found]
