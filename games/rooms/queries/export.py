from collections.abc import Iterator
from typing import Any

from django.db.models import Sum

from games.rooms.models import Member, Room


def memberships(player_id: int) -> Iterator[list[dict[str, Any]]]:
    own = (
        Member.objects.filter(passes__player=player_id)
        .order_by("pk")
        .values("room__name", "nickname")
    )
    yield [dict(row) for row in own.annotate(points=Sum("places__points", default=0))]


def hosted(player_id: int) -> Iterator[list[dict[str, Any]]]:
    rooms = Room.objects.filter(host=player_id).order_by("pk")
    yield [dict(row) for row in rooms.values("name", "code", "created_at")]
