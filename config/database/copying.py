"""Copying a whole site between its database and a SQLite file."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from secrets import token_hex

from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.utils import load_backend

from config.database import schema
from config.database.sqlite3 import files
from games.database.snapshot import snapshot
from games.terminal import progress

_SQLITE = "django.db.backends.sqlite3"


@contextmanager
def attached(file: Path) -> Iterator[str]:
    """Opens a SQLite file under an alias, leaving alone the settings that other threads read."""
    alias = f"file-{token_hex(4)}"
    described = connections.configure_settings({"default": {"ENGINE": _SQLITE, "NAME": file}})
    connections[alias] = load_backend(_SQLITE).DatabaseWrapper(described["default"], alias)
    try:
        yield alias
    finally:
        connections[alias].close()
        del connections[alias]


def copy_to(file: Path) -> None:
    progress.stage("Copying the database")
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(file)])
        files.shrink_log()
        return
    # It refuses a newer release's tables, of which some would be left out.
    schema.is_current()
    with attached(file) as alias, snapshot():
        copy_rows(_migrate_as_far(alias), source="default", target=alias)


def copy_rows(apps: Apps, *, source: str, target: str) -> None:
    """Replaces every row. Foreign keys are checked at the commit, so the order is free."""
    models = apps.get_models(include_auto_created=True)
    operations = connections[target].ops
    with transaction.atomic(using=target), connections[target].cursor() as cursor:
        for statement in operations.sql_flush(no_style(), [m._meta.db_table for m in models]):
            cursor.execute(statement)
        for model in models:
            stored = model._base_manager.using(source).order_by("pk")
            rows = progress.counted(
                f"Copying {model._meta.db_table}", stored.iterator(), stored.count
            )
            while batch := list(islice(rows, 2000)):
                model._base_manager.using(target).bulk_create(batch)
        for statement in operations.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _migrate_as_far(alias: str) -> Apps:
    """Gives an empty database the migrations that the site's has had. Returns those models."""
    applied = MigrationExecutor(connection).loader.applied_migrations
    executor = MigrationExecutor(connections[alias])
    whole = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [(each, back) for each, back in whole if (each.app_label, each.name) in applied]
    return executor.migrate(None, plan).apps
