"""Coming into a room, coming back, and leaving it."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import count

from django.contrib.auth.hashers import make_password
from django.db.models import QuerySet
from django.utils import timezone

from accounts import _guests
from accounts.models import User
from accounts.names import LONGEST_NAME
from games.models import Ending, Player, Result, Seat
from games.play import endings, players, records
from games.play.transaction import lock_player, notify, writing
from games.rooms._play import codes, locks, nicknames
from games.rooms.models import MOST_MEMBERS, VENUE, Member, Room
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
        if member := room.members.filter(player=player).first():
            return member
        if room.locked:
            raise Forbidden("room_locked")
        if _current(room).count() >= MOST_MEMBERS:
            raise TooMany("room_full", most=MOST_MEMBERS)
        _check_free(_current(room), nickname)
        if player.is_guest and _knows_another_host(player, room):
            # That host may have logged in with the guest's code, and must not follow them here.
            _log_out_everywhere(player)
        return _add(room, nickname, player=player, seen_at=timezone.now())


def enrol(room: Room, names: Sequence[str]) -> tuple[list[str], list[str]]:
    """Adds a slip for each checked name. Gives those added, and those already in the room."""
    wanted = _numbered(names)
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


def come_back(member: Member) -> Player:
    """The guest whom this member's personal code opens."""
    with writing():
        guest = players._lock_with_open_games(member.player_id) if member.player_id else None
        locks.lock_and_touch(member.room)
        now = Member.objects.filter(pk=member.pk, personal_code=member.personal_code).first()
        if now is None or now.has_account or (now.player and not now.player.active):
            raise Missing("wrong_personal_code")
        # This room's host knows the code, which must not lead into another host's room.
        if now.player is None or (guest and _knows_another_host(guest, member.room)):
            newcomer = players.join(_guests.new())
            _seats_of(now).update(player=newcomer)
            now.player = newcomer
        now.seen_at = timezone.now()
        now.save(update_fields=["player", "seen_at"])
        return now.player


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
            member.personal_code = codes.for_member()
            member.save(update_fields=["personal_code"])
            if member.player:
                _log_out_everywhere(member.player)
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


def forget(player: Player) -> None:
    for member in player.memberships.all():
        _erase(member)


def _current(room: Room) -> QuerySet[Member]:
    return room.members.filter(removed=False)


def _seats_of(member: Member) -> QuerySet[Seat]:
    own = Seat.objects.filter(player=member.player_id or 0)
    return own.filter(match__venue=member.room.venue)


def _lock(room: Room, key: str) -> Member:
    found = _current(room).filter(key=key)
    if player_id := found.values_list("player", flat=True).first():
        players._lock_with_open_games(player_id)
    locks.lock_and_touch(room)
    if member := found.first():
        return member
    raise Missing("no_such_member")


def _knows_another_host(guest: Player, room: Room) -> bool:
    same_host = Room.objects.filter(host=room.host_id)
    games = guest.seats.filter(match__venue__startswith=f"{VENUE}:")
    return (
        guest.memberships.exclude(room__in=same_host).exists()
        or games.exclude(match__venue__in=[each.venue for each in same_host]).exists()
    )


def _log_out_everywhere(guest: Player) -> None:
    """A login is signed with the password, and a guest's is random."""
    User.objects.filter(player=guest).update(password=make_password(None))


def _check_free(others: QuerySet[Member], nickname: str) -> None:
    if taken := nicknames.Taken(others.values_list("nickname", flat=True)).like(nickname):
        raise Conflict("nickname_taken", name=taken)


def _add(room: Room, nickname: str, player: Player | None = None, **more: object) -> Member:
    return room.members.create(
        player=player,
        nickname=nickname,
        nickname_key=nicknames.key(nickname),
        personal_code=codes.for_member() if player is None or player.is_guest else None,
        **more,
    )


def _erase(member: Member) -> None:
    """The row stays, so that the rivals keep their tables and their points."""
    _seats_of(member).update(name=Seat._ERASED)
    blank = {"player": None, "nickname": "", "nickname_key": "", "personal_code": None}
    Member.objects.filter(pk=member.pk).update(removed=True, **blank)
    notify(member.room.venue)


def _numbered(names: Sequence[str]) -> list[str]:
    """A list's second Marco becomes Marco 2, and does so again if the list is sent twice."""
    taken, found = nicknames.Taken(), []
    for name in names:
        tails = (f" {number}" if number > 1 else "" for number in count(1))
        forms = (name[: LONGEST_NAME - len(tail)] + tail for tail in tails)
        found.append(next(form for form in forms if not taken.like(form)))
        taken.add(found[-1])
    return found
