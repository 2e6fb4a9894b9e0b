"""Runs a finished statement and builds its rows, without the layers that a move has no use for."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model
from django.db.models.base import ModelState

M = TypeVar("M", bound=Model)


def rows(sql: str, parameters: Sequence[Any]) -> list[tuple[Any, ...]]:
    database = connections[DEFAULT_DB_ALIAS]
    is_watched = database.queries_logged or database.execute_wrappers
    if database.vendor == "sqlite" and database.connection and not is_watched:
        # Django's cursor takes twice as long as SQLite does to answer.
        database.validate_no_broken_transaction()
        with database.wrap_database_errors:
            return list(database.connection.execute(_for_sqlite(sql), parameters))
    with database.cursor() as cursor:
        cursor.execute(sql, parameters)
        return cursor.fetchall() if cursor.description else []


def stored(model: type[M], names: Iterable[str], values: Iterable[Any], **related: Model) -> M:
    """What `model.from_db` gives, built as unpickling builds it. Other fields load when read."""
    row, state = model.__new__(model), ModelState()
    state.adding, state.db, state.fields_cache = False, DEFAULT_DB_ALIAS, related
    vars(row).update(zip(names, values, strict=True), _state=state)
    return row


@lru_cache(maxsize=512)
def _for_sqlite(sql: str) -> str:
    return re.sub("%[s%]", lambda mark: "?" if mark[0] == "%s" else "%", sql)
