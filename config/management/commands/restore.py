from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from config.backups import take
from config.database import schema
from games.terminal import progress


class Command(BaseCommand):
    help = "Replace the site's data with a backup, keeping what it replaces. Stop the site first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with schema.plain_failures(), progress.shown():
            kept = take.restore(file)
        self.stdout.write(
            f"Restored {file}." + (f" What it replaced is in {kept}." if kept else "")
        )
