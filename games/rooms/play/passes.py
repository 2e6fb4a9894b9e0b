"""Gives and takes passes. Several devices may be one member, and none can shut the others out."""

from django.db.models import QuerySet

from accounts import guests
from accounts.models import User
from games.models import Player, Result, Seat
from games.models.statements import lock_player
from games.play import players, standings
from games.play.transaction import notify, writing
from games.rooms.models import Dismissal, Member, Pass, Room
from games.rooms.play import codes, members
from games.rules.errors import Conflict, Illegal, Missing


def use_code(member: Member, *, player_id: int) -> bool:
    """Makes the player this member in its room. They stay who they are everywhere else.

    Returns whether it ended all their logins. The caller then keeps the one that asked.
    """
    with writing():
        now, player = members.lock(member.room, member.key, player_id), lock_player(player_id)
        if now.personal_code != member.personal_code or (now.player and not now.player.active):
            raise Missing("wrong_personal_code")
        if now.has_account:
            raise Conflict("code_has_account")
        if not player.active:
            raise Conflict("account_closed")
        if now.room.host_id == player_id:
            raise Illegal("own_room")
        if not player.is_guest and (own := now.room.members.filter(player=player).first()):
            # An account's own place has no code, so the player could not get back to it.
            raise Conflict("already_a_member", name=own.nickname)
        # What was played on a device that has logged out would otherwise be nobody's.
        gone = now.passes.filter(seen_at=None)
        _hand_over(now.seats().filter(player__in=gone.values("player")), player)
        gone.delete()
        # An account does not take the place for good: it may be somebody else's, left logged in.
        if not now.passes.filter(player=now.player).exists():
            now.player = player if player.is_guest else None
        # An earlier release logged whoever had the old code in as this very guest.
        if was_shut_out := player.is_guest and now.dismissals.filter(player=player).exists():
            players.end_logins(player)
        members.give_pass(now, player)
        return was_shut_out


def replace_code(room: Room, key: str, *, lost: str) -> Member:
    """Replaces a member's code and takes their passes away, if the code is still `lost`."""
    with writing():
        member = members.lock(room, key)
        if member.has_account:
            raise Conflict("has_an_account")
        # A form that is sent twice must replace the code only once.
        if member.personal_code == lost:
            member.personal_code, member.player = codes.for_member(), None
            member.save(update_fields=["personal_code", "player"])
            members.dismiss(member)
            if under_way := member.seats().filter(result=Result.OPEN):
                # The game waits for the new code, with a guest whom nobody is logged in as.
                stand_in = players.join(guests.new(), returning=True)
                room.passes.create(member=member, player=stand_in, seen_at=None)
                _hand_over(under_way, stand_in)
            notify(room.venue)
        return member


def leave(member: Member, *, player_id: int) -> None:
    with writing():
        member = members.lock(member.room, member.key, player_id)
        if member.is_held_only_by(player_id):
            members.remove(member.room, member.key, by_host=False)
        else:
            _let_go(member, player_id)


def forget(player: Player) -> None:
    # Lock the rooms first, or a code could give a pass to a place that is being erased.
    own_rooms = Room.objects.filter(passes__player=player).order_by("pk")
    list(own_rooms.select_for_update(of=["self"], no_key=True))
    Dismissal.objects.filter(player=player).delete()
    for member in _held_by(player):
        if member.is_held_only_by(player.pk):
            members.erase(member)
        else:
            _let_go(member, player.pk)


def keep_places(player: Player) -> None:
    """Ties a guest's places to their new account, unless another device shares the place."""
    for member in _held_by(player):
        if member.is_held_only_by(player.pk):
            Member.objects.filter(pk=member.pk).update(player=player)
        else:
            Member.objects.filter(pk=member.pk, player=player).update(player=None)


def note_logout(user: User | None, **others: object) -> None:
    if user and user.is_guest:
        with writing():
            Pass.objects.filter(player__user=user).update(seen_at=None)


def _held_by(player: Player) -> QuerySet[Member]:
    return Member.objects.filter(passes__player=player).order_by("pk")


def _let_go(member: Member, player_id: int) -> None:
    Member.objects.filter(pk=member.pk, player=player_id).update(player=None)
    member.passes.filter(player=player_id).delete()


def _hand_over(seats: QuerySet[Seat], player: Player) -> None:
    # On a shared tablet the player may have had the other seat.
    free = seats.exclude(match__in=player.seats.values("match"))
    Seat.objects.filter(pk__in=free.values("pk")).update(player=player)
    standings.post_balance(player)
