from typing import Any

from django.apps import apps
from django.core.management.commands import migrate
from django.db.models.signals import pre_migrate

from config import guard


class Command(migrate.Command):
    """Django's own, behind the guard."""

    def handle(self, *args: Any, **options: Any) -> None:
        if guard.is_testing():
            super().handle(*args, **options)
            return
        # Only once Django has its plan is it known whether anything will change.
        pre_migrate.connect(self._guard, sender=apps.get_app_config("games"))
        with guard.one_at_a_time():
            super().handle(*args, **options)

    def _guard(self, plan: list[Any], **others: Any) -> None:
        if plan:
            guard.before_changing("migration", self.stdout.write)
