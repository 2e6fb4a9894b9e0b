from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from config import guard
from config.backups import restore
from config.database import schema
from games.terminal import progress


class Command(BaseCommand):
    help = "Replace the site's data with a backup, keeping what it replaces. Stop the site first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--yes", action="store_true", help="go ahead without asking")

    def handle(self, *args: Any, file: Path, yes: bool, **options: Any) -> None:
        with schema.plain_failures(), progress.shown(), restore.unpacked(file) as folder:
            guard.refuse_running_site()
            if consequences := restore.consequences(folder):
                progress.clear()
                self.stdout.write("\n".join(consequences))
                if not (yes or guard.ask("Restore it?", without_terminal=True)):
                    raise CommandError("Nothing changed.")
            with guard.one_at_a_time():
                guard.before_changing("restore", self.stdout.write)
                restore.install(folder)
                guard.forget_move()
            key = restore.key_in(folder)
        self.stdout.write(f"Restored {file}.")
        if settings.SECRET_KEY_IS_GIVEN and key != settings.SECRET_KEY:
            self.stdout.write(
                "SECRET_KEY is not this backup's key. Set it to the text of secret_key in the zip "
                "before you start the site, or everyone is logged out and every guest is lost."
            )
