from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from config.database import schema, sqlite_files
from games import audit
from games.models import Match, Player
from games.terminal import progress


class Command(BaseCommand):
    help = "Replay every match and check every balance and rating. Exits 1 if anything is wrong."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        with schema.plain_failures(), progress.shown():
            if not schema.has_tables():
                self.stdout.write(f"There is no data in {settings.DATA_DIR} yet: nothing to check.")
                return
            schema._require_current()
            faults = audit.faults()
            sqlite_files.shrink_log()
        for fault in faults:
            self.stdout.write(fault)
        if faults:
            raise CommandError(f"The audit failed. Faults: {len(faults)}.")
        matches, players = Match.objects.count(), Player.objects.count()
        self.stdout.write(f"All is in order. Matches: {matches}. Players: {players}.")
