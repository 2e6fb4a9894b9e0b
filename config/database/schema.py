"""What a database holds, and bringing it up to this release's tables."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.management import CommandError, call_command
from django.core.management.commands.migrate import Command as PlainMigrate
from django.db import DatabaseError, connections
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from accounts.models import User
from games.models import Player


def has_tables(alias: str = "default") -> bool:
    return has_table(User, alias)


def has_table(model: type[Model], alias: str = "default") -> bool:
    database = connections[alias]
    # Connecting would create the file.
    if database.vendor == "sqlite" and not Path(database.settings_dict["NAME"]).exists():
        return False
    return model._meta.db_table in database.introspection.table_names()


def has_data() -> bool:
    """Says whether anyone ever joined. It works on any release's tables."""
    return has_rows(User) or has_rows(Player)


def has_rows(model: type[Model], alias: str = "default") -> bool:
    """Says whether the model has rows. It has none if an older release lacks its table."""
    return has_table(model, alias) and model._base_manager.using(alias).exists()


def applied() -> list[str]:
    """Names the migrations that the site's database has had."""
    return sorted(map(".".join, MigrationRecorder(connections["default"]).applied_migrations()))


def is_current(alias: str = "default") -> bool:
    executor = MigrationExecutor(connections[alias])
    loader = executor.loader
    if set(loader.applied_migrations) - set(loader.disk_migrations):
        raise CommandError("This data was written by a newer release. Upgrade first.")
    return not executor.migration_plan(loader.graph.leaf_nodes())


def require_current() -> None:
    if not is_current():
        raise CommandError("The database is from an older release. Run serve once first.")


def migrate(alias: str = "default") -> None:
    """Migrates with none of `config.guard`'s checks. Callers have made them, or work on a copy."""
    call_command(PlainMigrate(), database=alias, interactive=False, verbosity=0)


@contextmanager
def plain_failures() -> Iterator[None]:
    """Turns a database or file error into one line for the host, in place of a traceback."""
    try:
        yield
    except DatabaseError as error:
        cause = str(error).strip().partition("\n")[0]
        raise CommandError(f"The database cannot be used: {cause}") from error
    except OSError as error:
        raise CommandError(f"Cannot use {error.filename or 'a file'}: {error.strerror}.") from error
