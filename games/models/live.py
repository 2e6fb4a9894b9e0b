from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import models

# A game is live if a move may take no more seconds than this.
LIVE_CLOCK = 3600
# How long a player counts as here after the last sign of them.
HERE = timedelta(seconds=30)
# A live table asks every 5 seconds, and a worker stores what it heard every 4.
SILENCE = timedelta(seconds=16)
# After this long, the clock runs for a player who was dealt in and never came.
LONGEST_WAY_TO_A_TABLE = timedelta(seconds=30)


class Notice(models.Model):
    """SQLite's stand-in for NOTIFY: what one transaction changed. Old rows are pruned."""

    topics = models.TextField()


class Heartbeat(models.Model):
    """When a server last watched the clocks, in one row. Time since then may be an outage."""

    at = models.DateTimeField()


class Presence(models.Model):
    """When a player's pages last asked for something, and last had a socket open."""

    player = models.OneToOneField("games.Player", models.CASCADE, primary_key=True)
    heard_at = models.DateTimeField(null=True)
    here_at = models.DateTimeField(db_index=True)


class Submission(models.Model):
    """What a form made a moment ago, so that the same form sent again can be given it."""

    key = models.CharField(max_length=64, db_index=True)
    made = models.BigIntegerField()
    expires_at = models.DateTimeField()


def storage_trouble() -> Path:
    """Returns the path of a file that exists from a failed write until a move can be stored again.

    The file is empty, so a full disk can still hold it, and every worker sees it.
    """
    return Path(settings.DATA_DIR, "cannot-store")
