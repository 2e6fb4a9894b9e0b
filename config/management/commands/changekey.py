import secrets
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from config import data_dir, guard, keys, upgrading
from config.database import schema


class Command(BaseCommand):
    help = "Give the site another secret key: SECRET_KEY if it is set, or else a new random one."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--yes", action="store_true", help="go ahead without asking")

    def handle(self, *args: Any, yes: bool, **options: Any) -> None:
        question = "Another key logs everyone out, and guests lose their games. Change it?"
        if not (yes or guard.ask(question, without_terminal=False)):
            raise CommandError("Nothing changed. To change the key without being asked, add --yes.")
        upgrading.upgrade(self.stdout.write)
        with schema.plain_failures(), guard.changing("changekey", self.stdout.write):
            if not settings.SECRET_KEY_IS_GIVEN:
                settings.SECRET_KEY = secrets.token_urlsafe(50)
                data_dir.store_key(settings.SECRET_KEY)
            keys.change_to(settings.SECRET_KEY)
        where = "SECRET_KEY" if settings.SECRET_KEY_IS_GIVEN else data_dir.path() / data_dir.KEY
        self.stdout.write(f"The site's key is now the one in {where}.")
