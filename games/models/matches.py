from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.characters import opponents
from games.models.codes import Ending, Game, Mode, Opponent, Result, Side, Status, new_id
from games.models.players import Player, whole_units
from games.rules.errors import Forbidden, Missing


class Series(models.Model):
    """Games that belong together: a session for money, a duel, a pair, or a trial.

    A trial is one player's run of games, which a feature deals and judges.
    """

    class Kind(models.TextChoices):
        SESSION = "session", _("Session")
        DUEL = "duel", _("Duel")
        PAIR = "pair", _("Pair")
        TRIAL = "trial", _("Trial")

    code = models.CharField(_("id"), max_length=16, unique=True, default=new_id)
    kind = models.CharField(_("kind"), max_length=10, choices=Kind)
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.ACTIVE)
    cards = models.PositiveSmallIntegerField(_("cards"))
    player = models.ForeignKey(
        Player, models.PROTECT, null=True, related_name="series", verbose_name=_("player")
    )
    opening_purse = models.PositiveBigIntegerField(_("money brought"), default=0)
    purse = models.PositiveBigIntegerField(_("purse"), default=0)
    # A seat in its last game. The two change seats within a pair, since seat 0 starts.
    # A trial has one only if its player has won it.
    winner = models.PositiveSmallIntegerField(_("winning seat"), null=True)
    created_at = models.DateTimeField(_("started"), default=timezone.now, db_index=True)

    class Meta:
        verbose_name = _("series of games")
        verbose_name_plural = _("sessions, trials, pairs and duels")
        constraints = [
            # Of the series that have a player, those with cards are played for money.
            models.UniqueConstraint(
                fields=["player"], condition=Q(status="active", cards__gt=0), name="one_open_purse"
            ),
            models.CheckConstraint(
                condition=Q(kind__in=["session", "trial"], player__isnull=False)
                | Q(kind__in=["duel", "pair"], player__isnull=True),
                name="sessions_and_trials_have_an_owner",
            ),
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        """Returns the page of a session or a trial, whose route is named after its kind."""
        return reverse(self.kind, args=[self.code])

    @property
    def is_lost_trial(self) -> bool:
        is_over = self.status == Status.FINISHED
        return self.kind == self.Kind.TRIAL and is_over and self.winner is None

    @property
    def has_purse(self) -> bool:
        return bool(self.player_id and self.cards)


def own_session(code: str, player_id: int, kind: str = Series.Kind.SESSION) -> Series:
    session = Series.objects.filter(code=code, kind=kind).first()
    if session is None:
        raise Missing("no_such_session")
    if session.player_id != player_id:
        raise Forbidden("not_your_session")
    return session


class Match(models.Model):
    BOTH = 2

    code = models.CharField(_("id"), max_length=16, unique=True, default=new_id)
    game = models.CharField(_("game"), max_length=16, choices=Game)
    mode = models.CharField(_("mode"), max_length=10, choices=Mode)
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.ACTIVE)
    winner = models.PositiveSmallIntegerField(_("winning seat"), null=True)
    ending = models.CharField(_("ending"), max_length=10, choices=Ending, blank=True)
    # In a game aborted before both had moved: the seat that resigned, or that let its time run out.
    left_by = models.PositiveSmallIntegerField(null=True)
    missed_by = models.PositiveSmallIntegerField(null=True)
    version = models.PositiveIntegerField(default=1)
    # A seat, BOTH, or null once it is over. Derived from the moves, and kept for lists.
    to_move = models.PositiveSmallIntegerField(null=True)

    pile = models.PositiveSmallIntegerField(_("pile"), default=0)
    max_bite = models.PositiveSmallIntegerField(_("largest bite"), default=0)
    # The digits of the bites on offer, such as 126. Empty for 1 to `max_bite`.
    menu = models.CharField(_("menu"), max_length=5, blank=True, default="")
    # A practice game that began in another game's position copies this many of its moves.
    origin = models.ForeignKey("self", models.PROTECT, null=True, related_name="+", db_index=False)
    inherited_moves = models.PositiveSmallIntegerField(default=0)

    # Set by the player, and not drawn. "Play again" sets them again.
    pile_chosen = models.BooleanField(default=False)
    starter_chosen = models.BooleanField(default=False)

    cards = models.PositiveSmallIntegerField(_("cards"), default=0)
    series = models.ForeignKey(
        Series, models.PROTECT, null=True, related_name="matches", verbose_name=_("series of games")
    )
    number = models.PositiveSmallIntegerField(_("game number"), default=1)
    # NONCE:ROUND of the computer's special card. It must not be shown until the game is over.
    secret = models.CharField(max_length=80, blank=True)
    # How likely the Reader thought its round, and from how many games. As secret as the round.
    reader_chance = models.FloatField(null=True)
    reader_games = models.PositiveSmallIntegerField(default=0)

    rated = models.BooleanField(_("rated"), default=False)
    # Asked for as rated, but past the day's limit for these two players.
    rating_capped = models.BooleanField(default=False)
    seconds_per_move = models.PositiveIntegerField(_("seconds per move"), default=0)
    # Both came to it through the pages, so a silence means a lost connection.
    on_pages = models.BooleanField(default=False)
    deadline = models.DateTimeField(null=True)

    # Empty on the open site. `games.models.venues` reads it.
    venue = models.CharField(max_length=40, blank=True, default="")
    # Set on a game of cards whose series is one pair, and not a duel.
    one_pair = models.BooleanField(default=False)
    created_at = models.DateTimeField(_("started"), default=timezone.now, db_index=True)
    finished_at = models.DateTimeField(_("ended"), null=True)

    class Meta:
        verbose_name = _("match")
        verbose_name_plural = _("matches")
        indexes = [
            models.Index(
                fields=["deadline"], condition=Q(deadline__isnull=False), name="running_clocks"
            )
        ]
        constraints = [
            models.UniqueConstraint(fields=["series", "number"], name="one_game_per_number"),
            models.CheckConstraint(
                condition=Q(status="finished", winner__isnull=False, winner__in=[0, 1])
                | Q(status__in=["active", "aborted"], winner__isnull=True),
                name="only_finished_games_have_a_winner",
            ),
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.code])

    def following(self) -> "Match | None":
        """The next game of the same series, once it is dealt."""
        if self.series_id is None:
            return None
        return Match.objects.filter(series=self.series_id, number=self.number + 1).first()

    def latest(self) -> "Match":
        """Returns the newest game of its series, or itself if it has no series."""
        return self.series.matches.latest("number") if self.series else self

    @property
    def active(self) -> bool:
        return self.status == Status.ACTIVE

    @property
    def contest(self) -> str:
        return Game(self.game).contest


class Seat(models.Model):
    # This replaces an erased room nickname. An empty name would let the account's show.
    ERASED = " "

    match = models.ForeignKey(Match, models.PROTECT, related_name="seats", db_index=False)
    index = models.PositiveSmallIntegerField(_("seat"))
    player = models.ForeignKey(
        Player,
        models.PROTECT,
        null=True,
        related_name="seats",
        db_index=False,
        verbose_name=_("player"),
    )
    # Whoever has no account: a computer, or the friend who shares the player's screen.
    bot = models.CharField(_("computer"), max_length=10, blank=True)
    name = models.CharField(_("name"), max_length=30, blank=True)
    side = models.CharField(_("side"), max_length=10, choices=Side, blank=True)
    stake = models.PositiveBigIntegerField(_("stake"), default=0)
    # What a win pays for each won staked, as it was when the bet was placed.
    multiplier = models.PositiveSmallIntegerField(default=0)
    payout = models.PositiveBigIntegerField(_("payout"), default=0)
    # These two repeat what the match knows, so that a player's history needs no second seat.
    against = models.CharField(max_length=10)
    result = models.CharField(_("result"), max_length=10, choices=Result, default=Result.OPEN)
    # Dealt in unasked, and yet to see their table.
    on_the_way = models.BooleanField(default=False)

    class Meta:
        verbose_name = _("seat")
        verbose_name_plural = _("seats")
        indexes = [models.Index(fields=["player", "result", "against"], name="player_results")]
        constraints = [
            models.UniqueConstraint(fields=["match", "index"], name="one_occupant_per_seat"),
            models.CheckConstraint(condition=Q(index__in=[0, 1]), name="two_seats"),
            models.CheckConstraint(
                condition=Q(player__isnull=False, bot="") | (Q(player__isnull=True) & ~Q(bot="")),
                name="player_or_bot",
            ),
            models.CheckConstraint(condition=Q(whole_units("stake")), name="stake_in_units"),
        ]

    def __str__(self) -> str:
        if self.name:
            return str(_("Former member")) if self.name == self.ERASED else self.name
        if self.bot == Opponent.HOTSEAT:
            return str(_("Friend"))
        return str(self.player or opponents()[self.bot])

    @property
    def gain(self) -> int:
        return 0 if self.result == Result.ABORTED else self.payout - self.stake


class Move(models.Model):
    """One bite or one card. A card is hidden until the other card of its round is stored."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="moves", db_index=False)
    turn = models.PositiveSmallIntegerField(_("turn"))
    seat = models.PositiveSmallIntegerField(_("seat"))
    action = models.CharField(_("action"), max_length=10)
    created_at = models.DateTimeField(_("time"), default=timezone.now)

    class Meta:
        verbose_name = _("move")
        verbose_name_plural = _("moves")
        constraints = [
            models.UniqueConstraint(fields=["match", "turn", "seat"], name="one_move_per_turn"),
            models.CheckConstraint(condition=Q(seat__in=[0, 1]), name="move_has_a_seat"),
        ]

    def __str__(self) -> str:
        return f"{self.turn}.{self.seat}"


class Voiding(models.Model):
    """Who struck a match from the record and why, with the result that it had."""

    match = models.OneToOneField(Match, models.PROTECT, related_name="voiding")
    by = models.ForeignKey(
        Player, models.PROTECT, null=True, related_name="+", db_index=False, verbose_name=_("staff")
    )
    reason = models.CharField(_("reason"), max_length=200)
    winner = models.PositiveSmallIntegerField(_("winning seat"), null=True)
    ending = models.CharField(_("ending"), max_length=10, choices=Ending, blank=True)
    created_at = models.DateTimeField(_("time"), default=timezone.now)

    class Meta:
        verbose_name = _("Voided by staff")

    def __str__(self) -> str:
        return self.reason
