from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from config import keys, ownership
from config.backups import disk, drafts, take
from config.database import schema
from config.database.sqlite3 import files
from games.terminal import progress


class Command(BaseCommand):
    help = "Write a checked copy of the database and the secret key, even while the site runs."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--yes", action="store_true", help="replace a backup of this site that has later games"
        )

    def handle(self, *args: Any, file: Path, yes: bool, **options: Any) -> None:
        with schema.plain_failures(), progress.shown():
            if not file.parent.is_dir():
                raise CommandError(f"The folder {file.parent} does not exist.")
            disk.require(disk.size_of_database(), file.parent)
            with drafts.folder_in(file.parent) as scratch, files.readable(scratch=scratch):
                # Checks the key again, since on a read-only disk only this copy can be opened.
                keys.check()
                take.write(file, even_if_later=yes)
        ownership.hand_over(file)
        self.stdout.write(f"Backed up to {file}. It holds the secret key: keep it private.")
