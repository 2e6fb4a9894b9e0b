from django.utils import timezone

from games.play.transaction import _must_be_writing
from games.rooms.models import Room
from games.rules.errors import Missing


def lock_and_touch(room: Room) -> Room:
    """Locks the room, notes that it is in use, and gives it as it is now."""
    _must_be_writing()
    if not Room.objects.filter(pk=room.pk, host__isnull=False).update(used_at=timezone.now()):
        raise Missing("no_such_room")
    return Room.objects.get(pk=room.pk)
