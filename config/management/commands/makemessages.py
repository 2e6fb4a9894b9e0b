from typing import Any

from django.core.management import CommandError
from django.core.management.commands import makemessages


class Command(makemessages.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        raise CommandError("Run make messages, which needs no gettext and rewrites no other line.")
