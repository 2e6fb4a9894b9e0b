"""The rooms' models. A table is a `Series`, with a `Place` for each member who sat at it."""

from datetime import timedelta

from django.db import models
from django.db.models import F, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.names import LONGEST_NAME
from games.database.prepared import prepared
from games.models import Contest, Ending, Player, Seat, Series
from games.models.codes import new_id
from games.models.record import Record
from games.rooms.rules import choices
from games.rules.errors import Missing

VENUE = "room"
MOST_MEMBERS = 200
LONGEST_ROOM_NAME = 60
# A member is dealt in for this long after they were seen, since a phone may just have gone dark.
PRESENT = timedelta(seconds=60)
# After this long a new lesson has begun, so the projector shows the room's code again.
SAME_LESSON = timedelta(hours=3)


class Room(models.Model):
    key = models.CharField(_("id"), max_length=16, unique=True, default=new_id)
    code = models.CharField(max_length=8, unique=True)
    name = models.CharField(_("name"), max_length=LONGEST_ROOM_NAME)
    # Null from the deletion of the host's account until the room is pruned.
    host = models.ForeignKey(
        Player, models.PROTECT, null=True, related_name="rooms", verbose_name=_("host")
    )
    locked = models.BooleanField(_("locked"), default=False)
    # What the projector shows between rounds. Empty leaves it to the room's state.
    slide = models.CharField(max_length=20, blank=True)
    shown_at = models.DateTimeField(null=True)
    # When the host pressed Finish. Starting a round or showing the code clears it.
    finished_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(_("started"), default=timezone.now)
    used_at = models.DateTimeField(_("last used"), default=timezone.now, db_index=True)

    class Meta:
        verbose_name = _("room")
        verbose_name_plural = _("rooms")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.key])

    def lock(self) -> None:
        """Locks the room for the rest of the transaction, and notes that it is in use."""
        if not Room.objects.filter(pk=self.pk, host__isnull=False).update(used_at=timezone.now()):
            raise Missing("no_such_room")

    @property
    def is_finished(self) -> bool:
        """Whether the lesson is over. That wears off, so that next week's class is told to wait."""
        return self.finished_at is not None and timezone.now() - self.finished_at <= SAME_LESSON

    @property
    def entrance(self) -> str:
        return reverse("entrance", args=[self.code])

    @property
    def venue(self) -> str:
        return f"{VENUE}:{self.key}"


class Member(models.Model):
    key = models.CharField(max_length=16, unique=True, default=new_id)
    room = models.ForeignKey(Room, models.CASCADE, related_name="members")
    # The member's account, or else the first guest to hold a pass. Staff act on this player.
    player = models.ForeignKey(
        Player, models.PROTECT, null=True, related_name="memberships", verbose_name=_("player")
    )
    # The nickname is here and on the room's seats alone, so that it is never public.
    nickname = models.CharField(_("name"), max_length=LONGEST_NAME, blank=True)
    nickname_key = models.TextField(blank=True)
    # Kept readable, since the host prints it. It counts only while the member is a guest.
    personal_code = models.CharField(max_length=8, unique=True, null=True, blank=True)
    removed = models.BooleanField(default=False)
    # Null until they have come in.
    seen_at = models.DateTimeField(null=True)
    # When a nickname that they had already seen was changed for them.
    renamed_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = _("member")
        verbose_name_plural = _("members")
        constraints = [
            models.UniqueConstraint(fields=["room", "player"], name="member_once"),
            models.UniqueConstraint(
                fields=["room", "nickname_key"], condition=Q(removed=False), name="nickname_once"
            ),
            models.CheckConstraint(
                condition=Q(removed=False) | Q(player=None, nickname="", personal_code=None),
                name="removed_leaves_no_trace",
            ),
        ]

    def __str__(self) -> str:
        return self.nickname

    @property
    def has_account(self) -> bool:
        return self.player is not None and not self.player.is_guest

    def is_held_only_by(self, player_id: int) -> bool:
        return set(_holders(self.pk)) <= {player_id}

    def seats(self) -> QuerySet[Seat]:
        return seats_of(Member.objects.filter(pk=self.pk))


class Pass(models.Model):
    """Lets a player be one member, in that room alone. Joining gives one, and so does a code.

    Each browser stays the player that it was, so a code opens nothing outside its room.
    """

    room = models.ForeignKey(Room, models.CASCADE, related_name="passes")
    member = models.ForeignKey(Member, models.CASCADE, related_name="passes")
    player = models.ForeignKey(Player, models.CASCADE, related_name="passes", db_index=False)
    # A member's next table is dealt to the player who had the room on screen last.
    # Null once its guest has logged out.
    seen_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "room"], name="one_pass_a_room")]


class Dismissal(models.Model):
    """Records that the host took a player's pass away, so that the player can be told why."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="dismissals")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")


class Round(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField(_("number"))
    contest = models.CharField(_("game"), max_length=10, choices=Contest)
    seconds_per_move = models.PositiveIntegerField(_("seconds per move"))
    pile = models.PositiveSmallIntegerField(_("pile"), default=0)
    menu = models.CharField(_("menu"), max_length=5, blank=True)
    # The host has shown the theory, so members are led to it too.
    debriefed = models.BooleanField(default=False)
    created_at = models.DateTimeField(_("started"), default=timezone.now)

    class Meta:
        verbose_name = _("round")
        verbose_name_plural = _("rounds")
        constraints = [models.UniqueConstraint(fields=["room", "number"], name="round_once")]

    def __str__(self) -> str:
        return str(self.number)

    @property
    def subject(self) -> str:
        """Names what was played: "cards", "classic" or a menu. A debrief covers one subject."""
        return "cards" if self.contest == Contest.DUEL else self.menu or "classic"


class Place(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="places", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="places", db_index=False)
    series = models.ForeignKey(Series, models.PROTECT, related_name="places", db_index=False)
    # The member's seat in the first game. The computer has no place.
    index = models.PositiveSmallIntegerField()
    points = models.PositiveSmallIntegerField(default=0)

    class Meta:
        # The standings are added up from this index alone.
        indexes = [models.Index(fields=["member", "points"], name="points_by_member")]
        constraints = [
            models.UniqueConstraint(fields=["round", "member"], name="one_table_a_round"),
            models.UniqueConstraint(fields=["series", "index"], name="one_member_a_place"),
        ]


class Choice(models.Model):
    """A member's move, judged once when its game ended. `rules.choices.Judged` has the fields."""

    place = models.ForeignKey(Place, models.CASCADE, related_name="choices", db_index=False)
    game_number = models.PositiveSmallIntegerField()
    seat = models.PositiveSmallIntegerField()
    turn = models.PositiveSmallIntegerField()
    hit = models.BooleanField()
    chance = models.FloatField()
    left = models.PositiveSmallIntegerField()
    last = models.PositiveSmallIntegerField()
    bite = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["place", "game_number", "turn"], name="judged_once")
        ]


def judged_in(record: Record) -> list[choices.Judged]:
    """Judges a game's moves, unless it is under way or void. A hidden card is never judged."""
    if record.match.active or record.match.ending == Ending.VOIDED:
        return []
    if record.is_pizza:
        return choices.of_pizza(record.first_pizza(), [int(step.action) for step in record.steps])
    return choices.of_cards(record.match.cards, record.revealed())


def seats_of(members: QuerySet[Member]) -> QuerySet[Seat]:
    """Returns these members' seats, whichever players they were dealt to."""
    first = F("match__series__places__index")
    return Seat.objects.filter(
        Q(match__series__places__member__in=members),
        # The two change seats for game 2.
        Q(match__number=1, index=first) | Q(match__number=2, index=1 - first),
    )


@prepared
def _holders(member_id: int) -> QuerySet[Pass, int]:
    return Pass.objects.filter(member=member_id).values_list("player", flat=True)
