from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.models.codes import Contest, new_id
from games.models.history import live_seats
from games.models.matches import Match
from games.models.players import Player, not_blocked

# A waiting page asks every 5 seconds, or every 10 without scripts.
STILL_THERE = timedelta(seconds=12)
_SHOWN_TERMS = {
    Contest.PIZZA.value: ("contest", "seconds_per_move", "max_bite", "pair", "menu"),
    Contest.DUEL.value: ("contest", "seconds_per_move", "cards"),
}
FROM_THE_LOBBY = Q(in_lobby=True) | Q(was_listed=True)


class Challenge(models.Model):
    """An offer of a game, to one named player, to the lobby, or to whoever has the link."""

    class State(models.TextChoices):
        OPEN = "open"
        ACCEPTED = "accepted"
        DECLINED = "declined"
        CANCELLED = "cancelled"
        EXPIRED = "expired"

    code = models.CharField(max_length=16, unique=True, default=new_id)
    challenger = models.ForeignKey(Player, models.PROTECT, related_name="challenges_sent")
    target = models.ForeignKey(
        Player, models.PROTECT, null=True, related_name="challenges_received"
    )
    in_lobby = models.BooleanField(default=False)
    contest = models.CharField(max_length=10, choices=Contest)
    rated = models.BooleanField()
    seconds_per_move = models.PositiveIntegerField()
    max_bite = models.PositiveSmallIntegerField()
    cards = models.PositiveSmallIntegerField()
    pair = models.BooleanField(default=False)
    menu = models.BooleanField(default=False)
    rematch_of = models.ForeignKey(Match, models.PROTECT, null=True, related_name="rematches")
    # A live game asked for on the pages is dealt only when both players are there for it.
    needs_both = models.BooleanField(default=False)
    # The target has accepted, and the challenge waits for both players to be there.
    agreed = models.BooleanField(default=False)
    # It was agreed in the lobby, between strangers, so it does not outlast their pages.
    was_listed = models.BooleanField(default=False)
    challenger_seen_at = models.DateTimeField(null=True)
    target_seen_at = models.DateTimeField(null=True)
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    match = models.OneToOneField(Match, models.PROTECT, null=True, related_name="challenge")
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()

    class Meta:
        indexes = [
            models.Index(fields=["expires_at"], condition=Q(state="open"), name="open_challenges")
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(state="accepted", match__isnull=False)
                | (~Q(state="accepted") & Q(match__isnull=True)),
                name="accepted_means_a_match",
            ),
            models.UniqueConstraint(
                fields=["rematch_of"],
                condition=Q(state__in=["open", "accepted"]),
                name="one_rematch",
            ),
        ]

    def get_absolute_url(self) -> str:
        return reverse("challenge", args=[self.code])

    def names_for(self, viewer_id: int | None) -> tuple[str, str | None]:
        """Returns the challenger's and the target's names, as this viewer may see them."""
        is_party = viewer_id is not None and viewer_id in (self.challenger_id, self.target_id)
        target = self.target.name_for(is_party) if self.target else None
        return self.challenger.name_for(is_party), target

    def has_rival_waiting(self, player_id: int) -> bool:
        """Says whether someone is ready for this player to open the challenge's page."""
        if self.in_lobby:
            # Another seeker need not be on their own page. They are called to it in the same way.
            others = listed_on(vars(self), player_id).exclude(challenger=player_id)
            return self.needs_both and not _is_recent(self.challenger_seen_at) and others.exists()
        if player_id == self.target_id:
            rival_id, seen_at = self.challenger_id, self.challenger_seen_at
        else:
            rival_id, seen_at = self.target_id or 0, self.target_seen_at
        # Whoever accepts during a live game is seen here, and is then sent back to that game.
        is_playing = live_seats().filter(player=rival_id).exists
        return self.agreed and _is_recent(seen_at) and not is_playing()

    @property
    def needs_an_account(self) -> bool:
        """Says whether a guest is barred. In the lobby, a guest would make a rated game casual."""
        return self.in_lobby and self.rated

    @property
    def current_state(self) -> str:
        """Returns the state, which is expired once overdue, even before that is stored."""
        overdue = self.state == self.State.OPEN and self.expires_at <= timezone.now()
        return self.State.EXPIRED if overdue else self.state

    @property
    def open(self) -> bool:
        return self.current_state == self.State.OPEN


def _is_recent(seen_at: datetime | None) -> bool:
    return seen_at is not None and timezone.now() - seen_at < STILL_THERE


def open_challenges() -> models.QuerySet[Challenge]:
    return open_at(timezone.now())


def open_at(moment: datetime) -> models.QuerySet[Challenge]:
    return Challenge.objects.filter(
        state=Challenge.State.OPEN, expires_at__gt=moment, challenger__user__is_active=True
    )


def listed_on(terms: Mapping[str, Any], player_id: int) -> models.QuerySet[Challenge]:
    """Finds the lobby's challenges on these terms, oldest first, by this game's options alone."""
    listed = open_challenges().filter(not_blocked(player_id, "challenger"), in_lobby=True)
    # A guest's games are all casual, so a guest never meets someone who asks for a rated one.
    is_guest = Player.objects.filter(pk=player_id, user__is_guest=True).exists
    wanted = {name: terms[name] for name in _SHOWN_TERMS[terms["contest"]]}
    return listed.filter(**wanted, rated=terms["rated"] and not is_guest()).order_by("pk")


def takers(terms: Mapping[str, Any], player_id: int) -> models.QuerySet[Challenge]:
    """Finds other players' lobby challenges on these terms that could be dealt right now."""
    there = Q(needs_both=False) | Q(challenger_seen_at__gt=timezone.now() - STILL_THERE)
    return listed_on(terms, player_id).filter(there).exclude(challenger=player_id)
