from django.utils import timezone

from games.play.transaction import must_be_writing
from games.rooms.models import Room
from games.rules.errors import Missing


def lock_and_touch(room: Room) -> None:
    """Locks the room, and notes that it is in use."""
    must_be_writing()
    if not Room.objects.filter(pk=room.pk, host__isnull=False).update(used_at=timezone.now()):
        raise Missing("no_such_room")
