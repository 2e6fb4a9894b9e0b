from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from config import guard, upgrading
from config.backups import restore
from config.database import schema
from games.terminal import progress


class Command(BaseCommand):
    help = "Replace the site's data with a backup, keeping what it replaces. Stop the site first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a backup's zip or folder, or a database file")
        parser.add_argument("--yes", action="store_true", help="go ahead without asking")

    def handle(self, *args: Any, file: Path, yes: bool, **options: Any) -> None:
        say = self.stdout.write
        with schema.plain_failures(), progress.shown():
            guard.refuse_running_site()
            with restore.unpacked(file, say) as folder:
                self._confirm(restore.consequences(folder), yes=yes)
                with guard.changing("restore", say):
                    advice = restore.install(folder)
                    guard.forget_move()
                    upgrading.forget_first_try()
        say(f"Restored {file}.\n{advice}".strip())

    def _confirm(self, consequences: list[str], *, yes: bool) -> None:
        if consequences:
            progress.clear()
            self.stdout.write("\n".join(consequences))
            if not (yes or guard.ask("Restore it?", without_terminal=True)):
                raise CommandError("Nothing changed.")
