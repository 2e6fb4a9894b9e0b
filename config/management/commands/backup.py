from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from config.backups import take
from config.database import schema, sqlite_files
from games.terminal import progress


class Command(BaseCommand):
    help = "Write a consistent copy of the database and the secret key, even while the site runs."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with schema.plain_failures(), progress.shown():
            if not file.parent.is_dir():
                raise CommandError(f"The folder {file.parent} does not exist.")
            if file.exists() and file.stat().st_size and not take.is_backup(file):
                raise CommandError(f"{file} exists and is not a backup. Choose another name.")
            with sqlite_files.readable(scratch=file.parent):
                if not schema.has_tables():
                    raise CommandError(f"There is nothing to back up in {settings.DATA_DIR}.")
                take.write(file)
        self.stdout.write(f"Backed up to {file}. It holds the secret key: keep it private.")
