"""Migrating the site's own database, with a backup to go back to."""

import json
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError
from django.db.models import Sum

from config import data_dir
from config.backups import automatic, disk
from config.database import schema
from config.guard import Say, back_up, one_at_a_time, refuse_running_site
from games.models import Match, Player
from games.play import weeks


def upgrade(say: Say) -> None:
    with schema.plain_failures():
        if schema.has_tables() and schema.is_current():
            forget_first_try()
            return
        with one_at_a_time():
            if not schema.is_current():
                with migrating(say):
                    schema.migrate()


@contextmanager
def migrating(say: Say) -> Iterator[None]:
    """Takes a backup first, and names it if the migration stops halfway."""
    refuse_running_site()
    disk.require(disk.for_an_upgrade())
    if kept := _backup_of_first_try():
        say(f"This goes on from a try that stopped halfway. The data from before is in {kept}.")
    elif kept := back_up("migration", say):
        data_dir.store(_first_try(), json.dumps([kept.name, schema.applied(), _play_so_far()]))
    try:
        yield
    except (DatabaseError, KeyboardInterrupt, SystemExit) as error:
        if not kept:
            raise
        cause = error if isinstance(error, DatabaseError) else "it was interrupted"
        raise CommandError(
            f"The migration stopped halfway ({cause}). Run it again to go on. To go back, install "
            f"the release that you had, and run: poison-crown restore {shlex.quote(str(kept))}"
        ) from error
    forget_first_try()
    if schema.is_current():
        weeks.recount()


def forget_first_try() -> None:
    _first_try().unlink(missing_ok=True)


def _backup_of_first_try() -> Path | None:
    """Finds the backup from before a migration that stopped halfway, if nobody has played since.

    It is used in place of a new one, since no earlier release could open a half-migrated database.
    """
    if not _first_try().exists() or schema.is_current():
        return None
    name, applied, played = json.loads(_first_try().read_text())
    # The host may have gone back to an earlier release meanwhile, and played on.
    is_untouched = schema.applied() != applied and _play_so_far() == played
    return kept if is_untouched and (kept := automatic.folder() / name).exists() else None


def _play_so_far() -> list[int]:
    """Returns numbers that rise with every player and move. It works on any release's tables."""
    if not schema.has_table(Match):
        return []
    return [Player.objects.count(), Match.objects.aggregate(all=Sum("version", default=0))["all"]]


def _first_try() -> Path:
    return Path(settings.DATA_DIR, "migration-under-way")
