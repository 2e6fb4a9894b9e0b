from datetime import date

from django.db import models

from games.models import Match, Player, Result
from games.models.weeks import dated


class Serving(models.Model):
    """One player's one attempt at a course."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="servings", db_index=False)
    day = models.DateField()
    number = models.PositiveSmallIntegerField()
    match = models.OneToOneField(Match, models.PROTECT, related_name="serving")
    # Repeats the player's seat, so that streaks and counts read this table alone.
    result = models.CharField(max_length=10, choices=Result, default=Result.OPEN)
    # It ended after the following day, so streaks ignore it. Otherwise it could mend an old one.
    late = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "day", "number"], name="one_attempt")
        ]
        indexes = [models.Index(fields=["day", "number", "result"], name="days_results")]


def board_of(day: date) -> str:
    return dated(day, "d")
