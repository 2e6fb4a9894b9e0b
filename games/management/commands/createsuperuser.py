from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from accounts.models import User
from games.management import backups, schema
from games.play import players


class Command(createsuperuser.Command):
    """Django's own, but it works before the first `serve`, and the admin is a player too."""

    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> None:
        with schema.plain_failures():
            backups.upgrade()
        super().handle(*args, **options)
        for user in User.objects.filter(is_superuser=True, player=None):
            players.join(user)
