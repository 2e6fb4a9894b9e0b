from django.db import models

from games.models import Player, Series, Status
from games.rivals.rules.court import Habit
from games.rules import menus
from games.rules.pizza import Pizza, deal

BOARD = "rivals"
WON = models.Q(series__winner__isnull=False)


class Trial(models.Model):
    """One attempt at a rival. Its series has its games, its purse and its result."""

    series = models.OneToOneField(Series, models.PROTECT, related_name="trial")
    player = models.ForeignKey(Player, models.PROTECT, related_name="trials", db_index=False)
    rival = models.CharField(max_length=10)
    number = models.PositiveIntegerField()
    # In the kitchen: the deal of the next game, or of the one under way.
    pile = models.PositiveSmallIntegerField(default=0)
    menu = models.CharField(max_length=5, blank=True)
    # At court. These must not be shown until the trial is over.
    habit_kind = models.CharField(max_length=10, blank=True)
    habit_k = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "rival", "number"], name="one_trial_per_number"
            )
        ]

    def get_absolute_url(self) -> str:
        return self.series.get_absolute_url()

    @property
    def active(self) -> bool:
        return self.series.status == Status.ACTIVE

    @property
    def status(self) -> str:
        if self.series.status == Status.FINISHED:
            return "lost" if self.series.is_lost_trial else "won"
        return "active" if self.active else "void"

    @property
    def deal(self) -> Pizza:
        return deal(self.pile, menu=menus.from_text(self.menu))

    @property
    def habit(self) -> Habit:
        return Habit(self.habit_kind, self.habit_k)


class Bookmark(models.Model):
    """How many of a lesson's steps a player has done. Nothing else of a lesson is stored."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="bookmarks", db_index=False)
    lesson = models.CharField(max_length=10)
    steps_done = models.PositiveSmallIntegerField(default=0)
    # It stays true when the lesson gets other steps.
    finished = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "lesson"], name="one_bookmark")]
