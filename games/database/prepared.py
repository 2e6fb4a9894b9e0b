"""Compiles frequent queries once, since the ORM takes longer to build one than to run it."""

import dis
import re
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from functools import cache, partial
from inspect import iscode, isfunction, ismodule
from operator import itemgetter
from types import CodeType
from typing import Any, Generic, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, QuerySet
from django.db.models.base import ModelState
from django.db.models.query import FlatValuesListIterable, ModelIterable, ValuesListIterable

P = ParamSpec("P")
Row = TypeVar("Row")

_PLAIN_ROWS = (ValuesListIterable, FlatValuesListIterable)
_DATE_OR_TIME = re.compile(r"\d{4}-\d\d-\d\d|\d\d:\d\d")
_IN_A_TIME_ZONE = re.compile("django_datetime_|AT TIME ZONE")
_LOADS = ("LOAD_ATTR", "LOAD_METHOD", "LOAD_GLOBAL")
_CHANGES = {"now", "today", "localdate", "localtime", "time", "settings", "site", "last_known"}


class _Argument(Expression):
    """Stands in a query for a value that comes later."""

    def __init__(self, position: int) -> None:
        super().__init__(Field())
        self.position = position

    def __str__(self) -> str:
        raise TypeError("A prepared query can only filter by its arguments.")

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class prepared(Generic[P, Row]):
    """Builds and compiles a query once. It gives models, with `select_related`, or a `values_list`.

    So `build` may do nothing with its arguments but filter by them, and must take as an argument
    all that can change, such as the time or a setting. `TypeError` is raised for a branch, a look
    at either of those, an argument that reaches no filter, and each query that `_fault_in` names.
    The check follows plain functions, but does not see into a method.
    """

    def __init__(self, build: Callable[P, QuerySet[Any, Row]]) -> None:
        self._compiled = cache(partial(_compile, build))

    def __call__(self, *arguments: P.args, **named: P.kwargs) -> list[Row]:
        assert not named, "Pass them by position."
        return self._compiled(len(arguments))(arguments)

    def first(self, *arguments: P.args, **named: P.kwargs) -> Row | None:
        return next(iter(self(*arguments, **named)), None)


def run(sql: str, *parameters: Any) -> list[tuple[Any, ...]]:
    database = connections[DEFAULT_DB_ALIAS]
    adapt = database.ops.adapt_datetimefield_value
    with database.cursor() as cursor:
        cursor.execute(sql, [adapt(p) if isinstance(p, datetime) else p for p in parameters])
        return cursor.fetchall() if cursor.description else []


def _compile(build: Any, count: int) -> Callable[[Sequence[Any]], list[Any]]:
    _refuse_decisions(build)
    query = build(*map(_Argument, range(count)))
    compiler = query.query.get_compiler(DEFAULT_DB_ALIAS)
    sql, parameters = _with_words_written_in(*compiler.as_sql())
    if fault := _fault_in(query, sql, parameters, count):
        raise TypeError(f"{build.__name__} is prepared: {fault}.")
    columns = [column for column, *_rest in compiler.select]
    converters = compiler.get_converters(columns)
    shape: Callable[[Any], Any] = tuple
    if query._iterable_class is ModelIterable:
        shape = _model_builder(compiler.klass_info, columns)
    elif query._iterable_class is FlatValuesListIterable:
        shape = itemgetter(0)

    def fetch(given: Sequence[Any]) -> list[Any]:
        values = [given[p.position] if isinstance(p, _Argument) else p for p in parameters]
        return list(map(shape, compiler.apply_converters(run(sql, *values), converters)))

    return fetch


def _fault_in(query: Any, sql: str, parameters: list[Any], count: int) -> str:
    """Says what this query asks for that a prepared one would get wrong in silence."""
    gives_models = query._iterable_class is ModelIterable
    if not gives_models and query._iterable_class not in _PLAIN_ROWS:
        return "it gives models, or a values_list without names"
    if gives_models and (query.query.annotation_select or query.query.extra_select):
        return "its models cannot be annotated, so use values_list"
    if len({each.position for each in parameters if isinstance(each, _Argument)}) < count:
        return "each of its arguments must be a filter's value"
    if _IN_A_TIME_ZONE.search(sql):
        return "it cannot take a part of a date, which depends on the viewer's time zone"
    if query._prefetch_related_lookups:
        return "it cannot prefetch"
    fixed = (str(each) for each in parameters if not isinstance(each, _Argument))
    if any(map(_DATE_OR_TIME.match, fixed)):
        return "it must take a date or a time as an argument"
    return ""


def _model_builder(info: dict[str, Any], columns: list[Any]) -> Callable[[Any], Any]:
    """Returns a function that makes a model from a row, several times faster than `from_db`."""
    model, own = info["model"], slice(info["select_fields"][0], info["select_fields"][-1] + 1)
    names = [column.target.attname for column in columns[own]]
    joined = info.get("related_klass_infos", [])
    related = {_cached_as(each): _model_builder(each, columns) for each in joined}

    def build(row: Sequence[Any]) -> Any:
        if row[own.start] is None:
            return None
        instance, state = model.__new__(model), ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        state.fields_cache = {name: part(row) for name, part in related.items()}
        vars(instance).update(zip(names, row[own], strict=True), _state=state)
        return instance

    return build


def _cached_as(joined: dict[str, Any]) -> str:
    field = joined["field"]
    return str((field.remote_field if joined["reverse"] else field).cache_name)


def _refuse_decisions(function: Any) -> None:
    """Refuses a branch, a clock or a setting, even in a helper, since it would run only once."""
    named = None
    for op in _instructions(function.__code__):
        if "_IF_" in op.opname or (op.opname in _LOADS and op.argval in _CHANGES):
            raise TypeError(
                f"{function.__name__} is prepared: it may not branch, or read a clock or a setting."
            )
        if op.opname == "LOAD_GLOBAL":
            named = function.__globals__.get(op.argval)
        else:
            named = vars(named).get(op.argval) if op.opname in _LOADS and ismodule(named) else None
        if isfunction(named):
            _refuse_decisions(named)


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    """Includes its lambdas and comprehensions, which only some Pythons compile apart."""
    yield from dis.get_instructions(code)
    for inner in filter(iscode, code.co_consts):
        yield from _instructions(inner)


def _with_words_written_in(sql: str, parameters: Sequence[Any]) -> tuple[str, list[Any]]:
    """Writes the parameters that are plain words into the SQL.

    SQLite plans a query anew on each run if a parameter could decide on a partial index.
    """
    words = [isinstance(value, str) and value.isidentifier() for value in parameters]
    places = (f"'{value}'" if word else "%s" for value, word in zip(parameters, words, strict=True))
    left = [value for value, word in zip(parameters, words, strict=True) if not word]
    return re.sub("%s", lambda _place: next(places), sql), left
