"""Coming into a room, coming back, and leaving it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count

from django.db.models import QuerySet
from django.utils import timezone

from accounts.names import LONGEST_NAME
from games.models import Ending, Match, Player, Result, Seat
from games.play import endings, players, records
from games.play.transaction import lock_player, notify, writing
from games.rooms.models import MOST_MEMBERS, Member, Pass, Room, seats_of
from games.rooms.play import codes, locks, nicknames
from games.rules.errors import Conflict, Forbidden, GameError, Illegal, Missing, TooMany


def join(room: Room, *, player_id: int, nickname: str) -> Member:
    """A member who joins again stays as they are."""
    nickname = nicknames.checked(nickname)
    with writing():
        player = lock_player(player_id)
        locks.lock_and_touch(room)
        room.refresh_from_db(fields=["locked"])
        if room.host_id == player_id:
            raise Illegal("own_room")
        if member := room.members.filter(passes__player=player).first():
            return member
        if member := room.members.filter(player=player).first():
            return _give_pass(member, player)
        if room.locked:
            raise Forbidden("room_locked")
        if _current(room).count() >= MOST_MEMBERS:
            raise TooMany("room_full", most=MOST_MEMBERS)
        _check_free(_current(room), nickname)
        return _give_pass(_add(room, nickname, player), player)


def enrol(room: Room, names: Sequence[str]) -> tuple[list[str], list[str]]:
    """Adds a slip for each checked name. Gives those added, and those already in the room."""
    wanted = numbered(names)
    with writing():
        locks.lock_and_touch(room)
        taken = nicknames.Taken(_current(room).values_list("nickname", flat=True))
        new = [name for name in wanted if not taken.like(name)]
        places = MOST_MEMBERS - _current(room).count()
        if len(new) > places:
            raise TooMany("list_too_long", names=len(new), places=places)
        for name in new:
            _add(room, name)
    return new, [name for name in wanted if name not in new]


def use_code(member: Member, *, player_id: int) -> None:
    """The player becomes this member in its room, and stays who they are everywhere else."""
    with writing():
        player, room = lock_player(player_id), member.room
        locks.lock_and_touch(room)
        now = Member.objects.filter(pk=member.pk, personal_code=member.personal_code).first()
        if now is None or now.has_account or (now.player and not now.player.active):
            raise Missing("wrong_personal_code")
        if room.host_id == player_id:
            raise Illegal("own_room")
        own = room.members.filter(player=player).first()
        if own and own.has_account:
            # It has no code with which to come back.
            raise Conflict("already_a_member", name=own.nickname)
        # An account does not take a slip for good: it may be somebody else's, left logged in.
        if player.is_guest and not (own or now.player or now.passes.exists()):
            now.player = player
            now.save(update_fields=["player"])
        _give_pass(now, player)


def rename(room: Room, key: str, nickname: str) -> None:
    nickname = nicknames.checked(nickname)
    with writing():
        member = _lock(room, key)
        _check_free(_current(room).exclude(pk=member.pk), nickname)
        member.nickname, member.nickname_key = nickname, nicknames.key(nickname)
        member.save(update_fields=["nickname", "nickname_key"])
        _seats_of(member).update(name=nickname)
        notify(room.venue)


def replace_code(room: Room, key: str, *, lost: str) -> Member:
    """Only while `lost` is the member's code, so that a form sent twice replaces it once."""
    with writing():
        member = _lock(room, key)
        if member.has_account:
            raise Conflict("has_an_account")
        if member.personal_code == lost:
            # Whoever used the old one first may not have been its owner.
            member.personal_code, member.player = codes.for_member(), None
            member.save(update_fields=["personal_code", "player"])
            member.passes.all().delete()
            notify(room.venue)
        return member


def remove(room: Room, key: str) -> None:
    """Their rival wins what is left of the pair. Removing them again changes nothing."""
    with writing():
        if room.members.filter(key=key, removed=True).exists():
            return
        member = _lock(room, key)
        for seat in _seats_of(member).filter(result=Result.OPEN):
            endings.conclude(records.lock(seat.match.code), 1 - seat.index, Ending.LEFT_ROOM)
        _erase(member)


def follow_rename(player: Player, old: str, new: str) -> None:
    """An account mostly joins under its own name, which staff have now taken away."""
    for member in player.memberships.filter(nickname_key=nicknames.key(old)).order_by("room"):
        # If the room has that name already, it is left to the host.
        with suppress(GameError):
            rename(member.room, member.key, new)


def end_codes(player: Player) -> None:
    """A guest has kept an account, in which nobody else may be them."""
    for member in player.memberships.all():
        member.passes.exclude(player=player).delete()
        _give_pass(member, player)


def forget(player: Player) -> None:
    player.passes.all().delete()
    for member in player.memberships.all():
        _erase(member)


def _give_pass(member: Member, player: Player) -> Member:
    member.seen_at = timezone.now()
    member.save(update_fields=["seen_at"])
    held = {"member": member, "seen_at": member.seen_at}
    Pass.objects.update_or_create(player=player, room_id=member.room_id, defaults=held)
    return member


def _seats_of(member: Member) -> QuerySet[Seat]:
    return seats_of(Member.objects.filter(pk=member.pk))


def _lock(room: Room, key: str) -> Member:
    found = _current(room).filter(key=key)
    open_games = seats_of(found).filter(result=Result.OPEN).values("match")
    players.lock_games(Match.objects.filter(pk__in=open_games))
    locks.lock_and_touch(room)
    if member := found.first():
        return member
    raise Missing("no_such_member")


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


def _erase(member: Member) -> None:
    """The row stays, so that the rivals keep their tables and their points."""
    _seats_of(member).update(name=Seat.ERASED)
    member.passes.all().delete()
    blank = {"player": None, "nickname": "", "nickname_key": "", "personal_code": None}
    Member.objects.filter(pk=member.pk).update(removed=True, **blank)
    notify(member.room.venue)


def numbered(names: Sequence[str]) -> list[str]:
    """A list's second Marco becomes Marco 2, and does so again if the list is sent twice."""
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
