from contextlib import ExitStack
from typing import Any

from django.apps import apps
from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db.models.signals import pre_migrate

from accounts.models import KeyFingerprint
from config import guard, keys, upgrading
from config.database import schema


class Command(migrate.Command):
    """Migrates as Django does, but refuses to change a running site and takes a backup first."""

    _guards: ExitStack

    def handle(self, *args: Any, **options: Any) -> None:
        if guard.is_testing():
            super().handle(*args, **options)
            return
        # Only once Django has its plan is it known whether anything will change.
        pre_migrate.connect(self._guard, sender=apps.get_app_config("games"))
        with schema.plain_failures(), guard.one_at_a_time():
            with ExitStack() as self._guards:
                super().handle(*args, **options)
            only_looks = options["plan"] or options["check_unapplied"]
            if not only_looks:
                upgrading.forget_first_try()
            if not only_looks and schema.has_table(KeyFingerprint):
                keys.remember()

    def _guard(self, plan: list[Any], interactive: bool, **others: Any) -> None:
        goes_back = any(backwards for _migration, backwards in plan)
        if goes_back and interactive and schema.has_data():
            question = "Migrating backwards deletes what the later tables hold. Go on?"
            if not guard.ask(question, without_terminal=True):
                raise CommandError("Nothing changed.")
        if plan:
            self._guards.enter_context(upgrading.migrating(self.stdout.write))
