"""Opening a room, its settings, and its end. Callers have checked that the host is asking."""

from unicodedata import category

from django.utils import timezone

from accounts.models import User
from accounts.names import visible_text
from games.models import Player, Seat
from games.models.site_settings import site
from games.models.statements import lock_player
from games.play.transaction import notify, writing
from games.rooms.models import LONGEST_ROOM_NAME, Room
from games.rooms.play import codes, rounds
from games.rules.errors import Conflict, Forbidden, Invalid, TooMany

MOST_ROOMS = 30


def open_room(*, player_id: int, name: str) -> Room:
    name = checked_name(name)
    with writing():
        host = lock_player(player_id)
        if host.is_guest:
            raise Forbidden("guest_cannot_host")
        if not site().lets_host(User.objects.get(player=host)):
            raise Forbidden("may_not_host")
        if host.rooms.count() >= MOST_ROOMS:
            raise TooMany("too_many_rooms", most=MOST_ROOMS)
        return Room.objects.create(host=host, name=name, code=codes.for_room())


def show(room: Room, slide: str, *, reveals: str | None = None) -> None:
    """Shows a slide, unless a round is under way. `reveals` is the subject that it debriefs."""
    with writing():
        room.lock()
        if not rounds.open_games(room).exists():
            if reveals:
                unshown = room.rounds.filter(debriefed=False)
                revealed = [each.pk for each in unshown if each.subject == reveals]
                unshown.filter(pk__in=revealed).update(debriefed=True)
            reopened = {"finished_at": None} if slide == "code" else {}
            Room.objects.filter(pk=room.pk).update(slide=slide, shown_at=timezone.now(), **reopened)
            notify(room.venue)


def finish(room: Room) -> None:
    """Ends the lesson, and puts the standings on the wall."""
    with writing():
        room.lock()
        if not room.rounds.exists():
            raise Conflict("no_round_yet")
        if rounds.open_games(room).exists():
            raise Conflict("round_under_way")
        now = timezone.now()
        change(room, slide="standings", shown_at=now, finished_at=now)


def delete(room: Room) -> None:
    """Deletes a room. Its games stay with their players, without the nicknames."""
    with writing():
        Room.objects.filter(pk=room.pk).update(host=None)
    # A second transaction, to lock matches before the room. After a crash, `prune` does it.
    with writing():
        rounds.stop(rounds.open_games(room))
        seats = Seat.objects.filter(match__series__places__round__room=room, bot="")
        seats.update(name=Seat.ERASED)
        Room.objects.filter(pk=room.pk).delete()
        notify(room.venue)


def orphan(host: Player) -> None:
    """Hides a host's rooms until `prune` runs. Deleting them here would lock out of order."""
    notify(*(room.venue for room in host.rooms.all()))
    host.rooms.update(host=None)


def prune() -> None:
    """Deletes rooms left without a host by a deleted account or an interrupted `delete`."""
    for room in Room.objects.filter(host=None)[:20]:
        delete(room)


def change(room: Room, **values: object) -> None:
    with writing():
        room.lock()
        Room.objects.filter(pk=room.pk).update(**values)
        notify(room.venue)


def checked_name(name: str) -> str:
    name = "".join(c for c in visible_text(name) if category(c) not in ("Cc", "Cs"))
    if not name:
        raise Invalid("room_name_empty")
    if len(name) > LONGEST_ROOM_NAME:
        raise Invalid("entry_too_long", most=LONGEST_ROOM_NAME)
    return name
