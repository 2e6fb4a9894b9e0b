import os
from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.core.exceptions import ValidationError

from accounts.models import User
from config import upgrading
from games.play import players


class Command(createsuperuser.Command):
    """Makes an admin who is also a player. Unlike Django's, it works before the first `serve`."""

    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> None:
        upgrading.upgrade(self.stdout.write)
        if options["email"] is None and not options["interactive"]:
            options["email"] = os.environ.get("DJANGO_SUPERUSER_EMAIL", "")
        super().handle(*args, **options)
        players.join_stragglers()

    def _validate_username(self, username: str, *others: Any) -> str | None:
        if fault := super()._validate_username(username, *others):  # type: ignore[misc]
            return str(fault)
        try:
            User(username=username).clean()
        except ValidationError as error:
            return "; ".join(error.messages)
        return None
