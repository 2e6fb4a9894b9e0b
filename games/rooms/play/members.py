"""Coming into a room, and being renamed or removed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.names import LONGEST_NAME
from games.models import Ending, Match, Player, Result, Seat
from games.models.statements import lock_player
from games.play import endings, players, records
from games.play.transaction import notify, writing
from games.rooms.models import MOST_MEMBERS, Dismissal, Member, Pass, Room, seats_of
from games.rooms.play import codes, nicknames
from games.rules.errors import Conflict, Forbidden, GameError, Illegal, Missing, TooMany


def join(room: Room, *, player_id: int, nickname: str) -> Member:
    """Adds the player to the room under a nickname. A member who joins again stays as they are."""
    nickname = nicknames.checked(nickname)
    with writing():
        player = lock_player(player_id)
        room.lock()
        room.refresh_from_db(fields=["locked"])
        if room.host_id == player_id:
            raise Illegal("own_room")
        if member := room.members.filter(passes__player=player).first():
            return member
        if room.locked:
            raise Forbidden("room_locked")
        if _current(room).count() >= MOST_MEMBERS:
            raise TooMany("room_full", most=MOST_MEMBERS)
        _check_free(_current(room), nickname)
        return give_pass(_add(room, nickname, player), player)


def enrol(room: Room, names: Sequence[str]) -> tuple[list[str], list[str]]:
    """Adds a member for each checked name. Returns the names added, and those already there."""
    wanted = numbered(names)
    with writing():
        room.lock()
        taken = nicknames.Taken(_current(room).values_list("nickname", flat=True))
        new = [name for name in wanted if not taken.like(name)]
        places = MOST_MEMBERS - _current(room).count()
        if len(new) > places:
            raise TooMany("list_too_long", names=len(new), places=places)
        for name in new:
            _add(room, name)
    return new, [name for name in wanted if name not in new]


def rename(room: Room, key: str, nickname: str) -> None:
    """Changes a member's nickname everywhere, and has their open table drawn again."""
    nickname = nicknames.checked(nickname)
    with writing():
        member = lock(room, key)
        _check_free(_current(room).exclude(pk=member.pk), nickname)
        if member.seen_at and nickname != member.nickname:
            member.renamed_at = timezone.now()
        member.nickname, member.nickname_key = nickname, nicknames.key(nickname)
        member.save(update_fields=["nickname", "nickname_key", "renamed_at"])
        member.seats().update(name=nickname)
        for seat in member.seats().filter(result=Result.OPEN):
            records.save(records.lock(seat.match.code))
        notify(room.venue)


def remove(room: Room, key: str, *, by_host: bool = True) -> None:
    """Removes a member, whose rival wins what is left of the pair. A repeat changes nothing."""
    with writing():
        if room.members.filter(key=key, removed=True).exists():
            return
        member = lock(room, key)
        for seat in member.seats().filter(result=Result.OPEN):
            endings.conclude(records.lock(seat.match.code), 1 - seat.index, Ending.LEFT_ROOM)
        if by_host:
            dismiss(member)
        erase(member)


def follow_rename(player: Player, old: str, new: str) -> None:
    """Renames a player in the rooms where they used the account name that staff have replaced."""
    for member in player.memberships.filter(nickname_key=nicknames.key(old)).order_by("room"):
        # If the room has that name already, it is left to the host.
        with suppress(GameError):
            rename(member.room, member.key, new)


def give_pass(member: Member, player: Player) -> Member:
    """Gives the player a pass to this member, in place of any other they have for the room."""
    member.room.members.filter(player=player).exclude(pk=member.pk).update(player=None)
    member.seen_at = timezone.now()
    member.save(update_fields=["seen_at", "player"])
    held = {"member": member, "seen_at": member.seen_at}
    Pass.objects.update_or_create(player=player, room_id=member.room_id, defaults=held)
    # A dismissal stays until they enter that place's new code, for `passes.use_code` to find.
    settled = Q(member=member) | Q(member__room=member.room_id, member__removed=True)
    Dismissal.objects.filter(settled, player=player).delete()
    return member


def dismiss(member: Member) -> None:
    """Takes away every pass to this member, and leaves each holder a `Dismissal`."""
    for player_id in member.passes.values_list("player", flat=True):
        member.dismissals.create(player_id=player_id)
    member.passes.all().delete()


def lock(room: Room, key: str, *player_ids: int) -> Member:
    """Locks a member's open game, then its players and `player_ids`, and then the room."""
    found = _current(room).filter(key=key)
    open_games = seats_of(found).filter(result=Result.OPEN).values("match")
    players.lock_games(Match.objects.filter(pk__in=open_games), *player_ids)
    room.lock()
    if member := found.first():
        return member
    raise Missing("no_such_member")


def erase(member: Member) -> None:
    """Erases a member's identity. The row stays, so that rivals keep their tables and points."""
    member.seats().update(name=Seat.ERASED)
    blank = {"player": None, "nickname": "", "nickname_key": "", "personal_code": None}
    Member.objects.filter(pk=member.pk).update(removed=True, **blank)
    member.passes.all().delete()
    notify(member.room.venue)


def _current(room: Room) -> QuerySet[Member]:
    return room.members.filter(removed=False)


def _check_free(others: QuerySet[Member], nickname: str) -> None:
    if taken := nicknames.Taken(others.values_list("nickname", flat=True)).like(nickname):
        raise Conflict("nickname_taken", name=taken)


def _add(room: Room, nickname: str, player: Player | None = None) -> Member:
    return room.members.create(
        player=player,
        nickname=nickname,
        nickname_key=nicknames.key(nickname),
        personal_code=codes.for_member() if player is None or player.is_guest else None,
    )


def numbered(names: Sequence[str]) -> list[str]:
    """Numbers repeated names: a second Marco is Marco 2, each time that the list is sent."""
    taken, found = nicknames.Taken(), []
    # Each name counts on from where it stopped, or 200 of one name would take 20,000 tries.
    numbers: defaultdict[str, Iterator[int]] = defaultdict(lambda: count(2))
    for name in names:
        form, first = name, taken.like(name) or name
        while taken.like(form):
            tail = f" {next(numbers[first])}"
            form = name[: LONGEST_NAME - len(tail)] + tail
        found.append(form)
        taken.add(form)
    return found
