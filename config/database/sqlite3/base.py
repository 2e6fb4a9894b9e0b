"""Django's SQLite backend, with every write and every checkpoint inside the writers' queue.

Most versions of SQLite before 3.51.3 can lose a commit that races another connection's
checkpoint: its docs call this the WAL-reset bug. A commit may itself start a checkpoint, so no
write can be left outside, whichever app makes it.
"""

import sqlite3
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from django.db.backends.sqlite3 import base

from config.database.sqlite3 import pinned, writers

_WRITES = (
    "BEGIN IMMEDIATE", "INSERT", "UPDATE", "DELETE", "REPLACE", "CREATE", "ALTER", "DROP",
    "PRAGMA WAL_CHECKPOINT",
)  # fmt: skip
# Django rewrites a query's placeholders on every run, which takes as long as many a query.
_convert = lru_cache(maxsize=256)(
    partial(base.SQLiteCursorWrapper.convert_query, None)  # type: ignore[attr-defined]
)


class DatabaseWrapper(base.DatabaseWrapper):
    _has_turn = False

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        pinned.check(self.settings_dict["NAME"])
        connection = super().get_new_connection(conn_params)
        if connection.execute("PRAGMA journal_mode=WAL").fetchone() != ("wal",):
            connection.close()
            raise sqlite3.OperationalError("SQLite has no WAL mode here. Use a local disk.")
        return connection

    def create_cursor(self, name: str | None = None) -> Any:
        cursor = self.connection.cursor(factory=_Cursor)
        cursor.database = self
        return cursor

    def _wait_for_turn(self) -> None:
        if not self._has_turn:
            pinned.check(self.settings_dict["NAME"])
            writers.wait_for_turn(self.settings_dict["NAME"])
            self._has_turn = True

    def _end_turn(self, *, closed: bool = False) -> None:
        if self._has_turn and (closed or not self.connection.in_transaction):
            self._has_turn = False
            writers.end_turn(self.settings_dict["NAME"])

    def _commit(self) -> None:
        # If this fails, Django rolls back.
        super()._commit()  # type: ignore[misc]
        self._end_turn()

    def _rollback(self) -> None:
        super()._rollback()  # type: ignore[misc]
        self._end_turn()

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._end_turn(closed=True)


class _Cursor(base.SQLiteCursorWrapper):
    database: DatabaseWrapper

    def execute(self, query: str, params: Any = None) -> Any:
        if not _writes(query):
            return super().execute(query, params)
        return self._in_turn(query, partial(super().execute, query, params))

    def executemany(self, query: str, param_list: Any) -> Any:
        return self._in_turn(query, partial(super().executemany, query, param_list))

    def convert_query(self, query: str, *, param_names: Any = None) -> Any:
        return _convert(query, param_names=None if param_names is None else tuple(param_names))

    def close(self) -> None:
        super().close()
        self.database._end_turn()

    def _in_turn(self, query: str, run: Callable[[], Any]) -> Any:
        self.database._wait_for_turn()
        try:
            return run()
        finally:
            # An insert that returns its id is committed only when its cursor is done.
            if " RETURNING " not in query:
                self.database._end_turn()


def _writes(query: str) -> bool:
    start = query.lstrip()[:30].upper()
    return start == "VACUUM" or start.startswith(_WRITES)
