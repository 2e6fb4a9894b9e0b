"""Bringing a database up to this release's tables."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.management import CommandError, call_command
from django.db import DatabaseError, connections
from django.db.migrations.executor import MigrationExecutor

_MIGRATION_LOCK = 0x504F49534F4E


def has_tables(alias: str = "default") -> bool:
    database = connections[alias]
    if database.vendor == "sqlite" and not Path(database.settings_dict["NAME"]).exists():
        return False
    return "games_match" in database.introspection.table_names()


def is_current(alias: str = "default") -> bool:
    executor = MigrationExecutor(connections[alias])
    loader = executor.loader
    if set(loader.applied_migrations) - set(loader.disk_migrations):
        raise CommandError("This data was written by a newer release. Upgrade first.")
    return not executor.migration_plan(loader.graph.leaf_nodes())


def _require_current() -> None:
    if not is_current():
        raise CommandError("The database is from an older release. Run serve once first.")


def migrate(alias: str = "default") -> None:
    with _one_at_a_time(alias):
        call_command("migrate", database=alias, verbosity=0, interactive=False)


@contextmanager
def plain_failures() -> Iterator[None]:
    """A host gets one line about a database or a file, not a traceback."""
    try:
        yield
    except DatabaseError as error:
        cause = str(error).strip().partition("\n")[0]
        raise CommandError(f"The database cannot be used: {cause}") from error
    except OSError as error:
        raise CommandError(f"Cannot use {error.filename or 'a file'}: {error.strerror}.") from error


@contextmanager
def _one_at_a_time(alias: str) -> Iterator[None]:
    """Servers that share a PostgreSQL may all start at once."""
    if connections[alias].vendor != "postgresql":
        yield
        return
    with connections[alias].cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])
