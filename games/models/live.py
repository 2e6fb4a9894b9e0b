from django.db import models


class Notice(models.Model):
    """SQLite's stand-in for NOTIFY: what one transaction changed. Old rows are pruned."""

    topics = models.TextField()

    def __str__(self) -> str:
        return self.topics


class Heartbeat(models.Model):
    """One row: when a server last watched the clocks. A gap is time that nobody is charged."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.at)
