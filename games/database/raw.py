"""Runs a finished statement and builds its rows, without the layers that a move has no use for."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model
from django.db.models.base import ModelState

M = TypeVar("M", bound=Model)


def rows(sql: str, parameters: Sequence[Any]) -> list[tuple[Any, ...]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, parameters)
        return cursor.fetchall() if cursor.description else []


def stored(model: type[M], names: Iterable[str], values: Iterable[Any], **related: Model) -> M:
    """What `model.from_db` gives, built as unpickling builds it. Other fields load when read."""
    row, state = model.__new__(model), ModelState()
    state.adding, state.db, state.fields_cache = False, DEFAULT_DB_ALIAS, related
    vars(row).update(zip(names, values, strict=True), _state=state)
    return row
