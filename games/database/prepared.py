"""For queries that every live page makes: the ORM takes longer to build one than to run it."""

import dis
import re
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache, wraps
from inspect import isfunction
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Expression, Field, QuerySet
from django.db.models.query import FlatValuesListIterable

from games.database import raw

P = ParamSpec("P")
Row = TypeVar("Row")


class _Argument(Expression):
    """Stands in a query for a value that comes later."""

    def __init__(self, position: int) -> None:
        super().__init__(Field())
        self.position = position

    def __str__(self) -> str:
        raise TypeError("A prepared query can only filter by its arguments.")

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


def prepared(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Builds and compiles a `values_list` query once.

    So `build` may do nothing with its arguments but filter by them, and must take as an argument
    all that can change, such as the time.
    """

    @cache
    def compiled(count: int) -> Callable[[list[Any]], list[Any]]:
        _refuse_decisions(build)
        query: Any = build(*map(_Argument, range(count)))  # type: ignore[call-arg, arg-type]
        compiler = query.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = _with_words_written_in(*compiler.as_sql())
        converters = compiler.get_converters([column[0] for column in compiler.select])
        flat = query._iterable_class is FlatValuesListIterable

        def fetch(given: list[Any]) -> list[Any]:
            values = [given[p.position] if isinstance(p, _Argument) else p for p in parameters]
            rows = compiler.apply_converters(raw.rows(sql, values), converters)
            return [row[0] if flat else tuple(row) for row in rows]

        return fetch

    @wraps(build)
    def run(*arguments: P.args, **named: P.kwargs) -> list[Row]:
        assert not named, "Pass them by position."
        return compiled(len(arguments))([_for_the_database(value) for value in arguments])

    return run


def _refuse_decisions(function: Any) -> None:
    """In it, or in a function of its module's that it hands on to: each would be made only once."""
    for op in dis.get_instructions(function):
        if "_IF_" in op.opname or (
            op.opname in ("LOAD_ATTR", "LOAD_METHOD") and op.argval == "now"
        ):
            raise TypeError(
                f"{function.__name__} is prepared: it may not branch or read the clock."
            )
        if op.opname == "LOAD_GLOBAL" and isfunction(helper := function.__globals__.get(op.argval)):
            _refuse_decisions(helper)


def _with_words_written_in(sql: str, parameters: Sequence[Any]) -> tuple[str, list[Any]]:
    """SQLite plans a query anew on each run if a parameter could decide on a partial index."""
    words = [isinstance(value, str) and value.isidentifier() for value in parameters]
    places = (f"'{value}'" if word else "%s" for value, word in zip(parameters, words, strict=True))
    left = [value for value, word in zip(parameters, words, strict=True) if not word]
    return re.sub("%s", lambda _place: next(places), sql), left


def _for_the_database(value: Any) -> Any:
    return connection.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value
