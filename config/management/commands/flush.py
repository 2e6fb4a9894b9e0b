from typing import Any

from django.core.management.commands import flush

from config import guard


class Command(flush.Command):
    """Empties the database as Django does, but refuses a running site and takes a backup first."""

    def handle(self, **options: Any) -> None:
        if guard.is_testing():
            return super().handle(**options)
        with guard.changing("flush", self.stdout.write):
            return super().handle(**options)
