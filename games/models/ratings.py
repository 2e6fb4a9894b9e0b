from collections import Counter
from datetime import datetime, timedelta

from django.db import models
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.database.prepared import prepared
from games.models.codes import Contest, Result
from games.models.matches import Match, Seat
from games.models.players import Player
from games.rules import glicko

RATING_PERIOD = timedelta(days=1)
RESULTS_FOR_A_BOARD = 5
RATED_PER_DAY = 10


class Rating(models.Model):
    player = models.ForeignKey(Player, models.PROTECT, related_name="ratings", db_index=False)
    contest = models.CharField(max_length=10, choices=Contest)
    rating = models.FloatField(default=glicko.START_RATING)
    deviation = models.FloatField(default=glicko.START_DEVIATION)
    volatility = models.FloatField(default=glicko.START_VOLATILITY)
    games = models.PositiveIntegerField(default=0)
    rated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "contest"], name="one_rating")]

    @property
    def provisional(self) -> bool:
        return self.strength().provisional

    @property
    def results_needed(self) -> int:
        """Counts the further results that the player needs to be on this rating's board."""
        return max(RESULTS_FOR_A_BOARD - self.games, 0)

    def strength(self, now: datetime | None = None) -> glicko.Strength:
        stored = glicko.Strength(self.rating, self.deviation, self.volatility)
        absence = (now or timezone.now()) - self.rated_at
        return glicko.after_absence(stored, absence / RATING_PERIOD)


class RatingChange(models.Model):
    """One player's side of one rated result, with all that `audit` needs to work it again."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="rating_changes")
    rival = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    contest = models.CharField(max_length=10, choices=Contest)
    # For a duel, its last game.
    match = models.ForeignKey(Match, models.PROTECT, related_name="rating_changes", db_index=False)
    score = models.FloatField()
    rating_before = models.FloatField()
    deviation_before = models.FloatField()
    volatility_before = models.FloatField()
    rating_after = models.FloatField()
    deviation_after = models.FloatField()
    volatility_after = models.FloatField()
    # Set on voiding, to the id of the player's newest change: where it stopped counting.
    voided_after = models.BigIntegerField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "player"], name="rated_once"),
            models.CheckConstraint(condition=Q(score__in=[0, 0.5, 1]), name="score_is_a_result"),
        ]

    @property
    def delta(self) -> float:
        return self.rating_after - self.rating_before

    @property
    def before(self) -> glicko.Strength:
        return glicko.Strength(self.rating_before, self.deviation_before, self.volatility_before)

    @property
    def after(self) -> glicko.Strength:
        return glicko.Strength(self.rating_after, self.deviation_after, self.volatility_after)


def standing_changes(player_id: int) -> QuerySet[RatingChange]:
    return RatingChange.objects.filter(player=player_id, voided_after=None)


def rivals_at_the_limit(player_id: int) -> set[int]:
    """Finds the rivals with whom this player has used up the day's rated games.

    Games under way count too, so what the two are told at the start holds at the end.
    """
    rivals = Counter(_rated_against(player_id, timezone.now() - timedelta(days=1)))
    return {rival for rival, results in rivals.items() if results >= RATED_PER_DAY}


@prepared
def _rated_against(player_id: int, since: datetime) -> QuerySet[RatingChange, int]:
    results = standing_changes(player_id).filter(created_at__gt=since)
    own = Seat.objects.filter(player=player_id, result=Result.OPEN, match__rated=True)
    rivals = Seat.objects.filter(match__in=own.values("match")).exclude(pk__in=own.values("pk"))
    return results.values_list("rival", flat=True).union(rivals.values_list("player"), all=True)


@prepared
def _ratings_of(player_id: int) -> QuerySet[Rating]:
    return Rating.objects.filter(player=player_id)


def ratings_of(player_id: int) -> dict[str, Rating]:
    """Returns the player's ratings by contest, with an unsaved one for any that they lack."""
    stored = {rating.contest: rating for rating in _ratings_of(player_id)}
    return {c: stored.get(c) or Rating(player_id=player_id, contest=c) for c in Contest.values}
