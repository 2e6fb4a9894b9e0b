from contextlib import nullcontext
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from config.backups import integrity
from config.database import schema
from config.database.sqlite3 import files
from games import audit
from games.models import Match, Player
from games.terminal import progress


class Command(BaseCommand):
    help = "Check the database, and every match, balance and rating. Exits 1 if anything is wrong."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        say = self.stdout.write
        with schema.plain_failures(), progress.shown():
            with integrity.noting_damage() if connection.vendor == "sqlite" else nullcontext():
                if not schema.has_tables():
                    say(f"There is no data in {settings.DATA_DIR} yet: nothing to check.")
                    return
                progress.stage("Checking the database's file")
                integrity.check()
            schema.require_current()
            faults = audit.faults()
            files.shrink_log()
        for fault in faults:
            say(fault)
        if faults:
            raise CommandError(f"The audit failed. Faults: {len(faults)}.")
        matches, players = Match.objects.count(), Player.objects.count()
        say(f"All is in order. Matches: {matches}. Players: {players}.")
