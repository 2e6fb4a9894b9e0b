from typing import Any

from django.contrib.auth.management.commands import changepassword

from accounts.models import User
from config.database import schema


class Command(changepassword.Command):
    """Changes a password as Django does, but finds the name as the login page does."""

    requires_migrations_checks = False

    def handle(self, *args: Any, username: str | None, **options: Any) -> Any:
        with schema.plain_failures():
            schema.require_current()
            user = User.objects.named(username or "").first()
        return super().handle(*args, username=user.username if user else username, **options)
