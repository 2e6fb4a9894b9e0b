"""A player's arrival, deactivation and departure."""

from contextlib import suppress
from datetime import datetime

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import F, Q, QuerySet

from accounts import guests
from accounts.models import Token, User
from games import hooks
from games.models import Block, Challenge, Match, Mode, Player, Presence, Result, Seat, Status
from games.models.site_settings import site
from games.models.statements import lock_player
from games.play import challenges, matches, standings, wallet, weeks
from games.play.transaction import lock_players, writing
from games.rules import betting, bots
from games.rules.errors import Conflict, Forbidden

# The prefix of a deleted staff member's stand-in. It has a space, which no real name can have.
FORMER_STAFF = "deleted staff "


def join(user: User, *, returning: bool = False) -> Player:
    """Returns the user's player, first saving a new user and making one with its grant if need be.

    A `returning` guest is somebody's next device, so even a site that takes no guests admits it.
    """
    if user.pk and (player := Player.objects.filter(user=user).first()):
        player.user = user
        return player
    with writing():
        if user.pk is None and user.is_guest and not (site().guests or returning):
            raise Forbidden("guests_off")
        if user.pk is None:
            user.save()
        player, created = Player.objects.get_or_create(user=user)
        if created:
            wallet.post(player, wallet.Kind.GRANT, betting.GRANT)
        return player


def keep_guest(*, player_id: int, account: User) -> User:
    """Gives a guest the name, password and email of an unsaved `account`. All else stays."""
    with writing():
        player = lock_player(player_id)
        if not player.is_guest:
            raise Conflict("not_a_guest")
        user = User.objects.get(player=player)
        user.username, user.password, user.email = account.username, account.password, account.email
        user.is_guest, user.nickname = False, ""
        user.save()
        player.user = user
        standings.post_balance(player)
        for level in bots.LEVELS:
            standings.post_wins(player, level)
        weeks.recount([player.pk])
        for hook in hooks.account_kept:
            hook(player)
        return user


def close_unreachable_guests(by: datetime) -> None:
    idle = Player.objects.filter(user__in=guests.unreachable(by))
    for kept in hooks.kept_players:
        idle = idle.exclude(pk__in=kept())
    for player_id in list(idle.values_list("pk", flat=True)):
        with writing():
            _lock_with_open_games(player_id)
            # Asked again under the lock: they may have come back, or kept their games.
            if idle.filter(pk=player_id).exists():
                close_account(player_id=player_id)


def join_stragglers() -> None:
    """Makes a player for each account that `createsuperuser` or an earlier release left without."""
    for user in User.objects.filter(player=None).exclude(username__startswith=FORMER_STAFF):
        join(user)


def rename(*, player_id: int, name: str, erase_typed_names: bool = False) -> None:
    """Gives a player a new name, which the caller has checked."""
    with writing():
        player = _lock_with_open_games(player_id)
        user = moderated(player)
        if erase_typed_names:
            _forget_typed_names(player)
        field = "nickname" if user.is_guest else "username"
        if (old := getattr(user, field)) == name:
            raise Conflict("already_named")
        setattr(user, field, name)
        user.save()
        for hook in hooks.account_renamed:
            hook(player, old, name)


def moderated(player: Player) -> User:
    """Returns the player's account, and refuses if it is closed or belongs to staff."""
    user = User.objects.filter(player=player).first()
    if user is None:
        raise Conflict("account_closed")
    if user.has_powers:
        raise Forbidden("not_for_staff")
    return user


def set_active(*, player_id: int, active: bool) -> None:
    """Turns an account on or off. Either ends its logins and tokens, so no old one comes back."""
    with writing():
        player = lock_player(player_id)
        User.objects.filter(player=player).update(is_active=active)
        end_logins(player)
        if not active:
            _close_challenges(player)


def end_logins(player: Player) -> None:
    """Ends every login, login link and API token. The caller holds the player's lock."""
    User.objects.filter(player=player).update(lockouts=F("lockouts") + 1)
    Token.objects.filter(user__player=player).delete()


def close_account(*, player_id: int) -> None:
    """Resigns what is open and removes every trace of the name. The games stay."""
    with writing():
        player = _lock_with_open_games(player_id)
        # Asked afresh each time: resigning the first game of a pair deals the second.
        open_games = player.seats.filter(result=Result.OPEN).values_list("match__code", flat=True)
        while code := open_games.first():
            # Its clock may have run out first.
            with suppress(Conflict):
                matches.resign(player_id=player_id, code=code)
        player.series.filter(status=Status.ACTIVE).update(status=Status.FINISHED)
        _close_challenges(player)
        for hook in hooks.account_closing:
            hook(player)
        _forget_name(player)


def _lock_with_open_games(player_id: int) -> Player:
    open_games = Seat.objects.filter(player=player_id, result=Result.OPEN).values("match")
    return lock_games(Match.objects.filter(pk__in=open_games), player_id)[player_id]


def lock_games(wanted: QuerySet[Match], *player_ids: int) -> dict[int, Player]:
    """Locks these matches, and then all who sit at them together with `player_ids`."""
    games = wanted.order_by("pk").values_list("pk", flat=True)
    seated = Seat.objects.filter(match__in=wanted).values_list("player", flat=True)
    while True:
        with transaction.atomic():
            locked = set(games.select_for_update(no_key=True))
            players = lock_players({*player_ids, *filter(None, seated.all())})
            if locked.issuperset(games.all()):
                return players
            # A game began meanwhile. Locking it after the players could deadlock, so start over.
            transaction.set_rollback(True)


def _close_challenges(player: Player) -> None:
    involved = Challenge.objects.filter(Q(challenger=player) | Q(target=player))
    challenges.close_all(involved, Challenge.State.CANCELLED)


def _forget_typed_names(player: Player) -> None:
    shared_screens = player.seats.filter(match__mode=Mode.HOTSEAT).values("match")
    Seat.objects.filter(match__in=shared_screens).update(name="")


def _forget_name(player: Player) -> None:
    _forget_typed_names(player)
    Block.objects.filter(Q(player=player) | Q(blocked=player)).delete()
    player.standings.all().delete()
    Presence.objects.filter(player=player).delete()
    for model, pk in ((Player, player.pk), (User, player.user_id)):
        kind = ContentType.objects.get_for_model(model)
        entries = LogEntry.objects.filter(content_type=kind, object_id=str(pk))
        entries.update(object_repr="—")
        renamed = '{"did": "renamed"'
        entries.filter(change_message__startswith=renamed).update(change_message=renamed + "}")
    _keep_admin_history(player)
    User.objects.filter(player=player).delete()


def _keep_admin_history(player: Player) -> None:
    """Moves what a member of staff did in the admin to a stand-in that nobody can log in to."""
    done = LogEntry.objects.filter(user=player.user_id)
    if done.exists():
        stand_in = User(username=f"{FORMER_STAFF}{player.pk}", is_active=False)
        stand_in.set_unusable_password()
        stand_in.save()
        done.update(user=stand_in)
