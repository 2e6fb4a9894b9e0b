from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import DatabaseError
from django.db.models.signals import pre_migrate

from config import guard
from config.database import schema
from games.play import weeks


class Command(migrate.Command):
    """Django's own, behind the guard."""

    kept: Path | None = None

    def handle(self, *args: Any, **options: Any) -> None:
        if guard.is_testing():
            super().handle(*args, **options)
            return
        # Only once Django has its plan is it known whether anything will change.
        pre_migrate.connect(self._guard, sender=apps.get_app_config("games"))
        try:
            with guard.one_at_a_time():
                super().handle(*args, **options)
                if self.kept and schema.is_current():
                    weeks.recount()
        except DatabaseError as error:
            if not self.kept:
                raise
            undo = f"To undo what it did, run: poison-crown restore {self.kept}"
            raise CommandError(f"It stopped halfway ({error}). {undo}") from error

    def _guard(self, plan: list[Any], interactive: bool, **others: Any) -> None:
        goes_back = any(backwards for _migration, backwards in plan)
        if goes_back and interactive and schema.has_data():
            question = "Migrating backwards deletes what the later tables hold. Go on?"
            if not guard.ask(question, without_terminal=True):
                raise CommandError("Nothing changed.")
        if plan:
            self.kept = guard.before_changing("migration", self.stdout.write)
