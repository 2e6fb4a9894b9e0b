"""Who may see a room, and who is in it."""

from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Sum
from django.db.models.lookups import GreaterThan
from django.utils import timezone

from games.database.prepared import prepared
from games.models import Match, Seat, Status
from games.rooms.models import PRESENT, Dismissal, Member, Pass, Place, Room
from games.rooms.rules.points import swapped
from games.rules.errors import Forbidden, Missing


class RankedMember(NamedTuple):
    pk: int
    id: str
    nickname: str
    points: int
    rank: int
    rounds: int
    present: bool
    # Until a member has come in, they are only a name on the host's list, for the host to see.
    came_in: bool


def enter(key: str, viewer_id: int | None) -> tuple[Room, Member | None]:
    """Returns the room and the viewer's member, which is None for the host. Refuses all others."""
    room = _room.first(key)
    if room is None:
        raise Missing("no_such_room")
    if room.host_id == viewer_id:
        return room, None
    if member := _membership.first(room.pk, viewer_id or 0):
        return room, member
    raise shut_out(key, viewer_id)


def shut_out(key: str, viewer_id: int | None) -> Forbidden:
    dismissal = Dismissal.objects.filter(member__room__key=key, player=viewer_id or 0).last()
    if dismissal is None:
        return Forbidden("not_your_room")
    return Forbidden("removed" if dismissal.member.removed else "code_replaced")


def hosted(key: str, viewer_id: int | None) -> Room:
    room, member = enter(key, viewer_id)
    if member:
        raise Forbidden("host_only")
    return room


def belongs(key: str, viewer_id: int | None) -> bool:
    return viewer_id is not None and of_player(viewer_id).filter(key=key).exists()


def of_player(player_id: int) -> QuerySet[Room]:
    joined = Pass.objects.filter(player=player_id).values("room")
    rooms = Room.objects.filter(Q(host=player_id) | Q(pk__in=joined), host__user__is_active=True)
    return rooms.order_by("-used_at")


def standings(room: Room) -> list[RankedMember]:
    """Ranks the members. Equal points share a rank, and the first to join is listed first."""
    found: list[RankedMember] = []
    rows = _members(room.pk, timezone.now() - PRESENT)
    for position, (pk, key, nickname, points, rounds, present) in enumerate(rows, 1):
        rank = found[-1].rank if found and found[-1].points == points else position
        came_in = present is not None
        found.append(RankedMember(pk, key, nickname, points, rank, rounds, bool(present), came_in))
    return found


def listed(room_id: int) -> QuerySet[Member]:
    return Member.objects.exclude(player__user__is_active=False).filter(room=room_id, removed=False)


def left_out(room: Room, ready: set[int]) -> list[str]:
    """Names the members who are not among the `ready`, beginning with the last to be seen."""
    others = listed(room.pk).exclude(pk__in=ready)
    by_last_seen = others.order_by(F("seen_at").desc(nulls_last=True), "pk")
    return list(by_last_seen.values_list("nickname", flat=True))


def all_level(ranked: list[RankedMember]) -> bool:
    """Whether several members are ranked and all are tied, so that nobody leads."""
    return len(ranked) > 1 and ranked[-1].rank == 1


def with_codes(room: Room) -> list[Member]:
    """Lists the members with their personal codes, which only the host may see."""
    members = room.members.filter(removed=False).select_related("player__user")
    return list(members.order_by("nickname_key"))


def is_newly_renamed(member: Member) -> bool:
    """Whether to tell a member of their new nickname.

    They are told until their second round with it, as the first may begin before they can read.
    """
    renamed_at = member.renamed_at
    return bool(renamed_at) and member.places.filter(round__created_at__gt=renamed_at).count() < 2


def game_of(member: Member) -> str | None:
    return _open_game.first(member.pk)


def seat_held(match: Match, player_id: int) -> int | None:
    index = _place.first(match.series_id, player_id)
    return None if index is None else swapped(index, match.number)


def places_of(player_id: int) -> QuerySet[Member]:
    return Member.objects.filter(passes__player=player_id)


@prepared
def _room(key: str) -> QuerySet[Room]:
    return Room.objects.filter(key=key, host__user__is_active=True)


@prepared
def _members(room_id: int, since: datetime) -> QuerySet[Member, Any]:
    """Lists the members, most points first. `present` is null for one who was never seen."""
    rows = listed(room_id).values_list("pk", "key", "nickname")
    return rows.annotate(
        total=Sum("places__points", default=0),
        played=Count("places"),
        present=GreaterThan(F("seen_at"), since),
    ).order_by("-total", "pk")


@prepared
def points_by_round(member_id: int) -> QuerySet[Place, tuple[int, int]]:
    return Place.objects.filter(member=member_id).values_list("round", "points")


@prepared
def _membership(room_id: int, player_id: int) -> QuerySet[Member]:
    found = Member.objects.filter(passes__room=room_id, passes__player=player_id)
    return found.select_related("player__user")


@prepared
def _place(series_id: int | None, player_id: int) -> QuerySet[Place, int]:
    places = Place.objects.filter(series=series_id, member__passes__player=player_id)
    return places.values_list("index", flat=True)


@prepared
def _open_game(member_id: int) -> QuerySet[Place, Any]:
    places = Place.objects.filter(member=member_id, series__matches__status=Status.ACTIVE)
    return places.values_list("series__matches__code", flat=True)


@prepared
def has_other_games(player_id: int) -> QuerySet[Seat, int]:
    """Finds a game of the player's outside their rooms, which no personal code leads back to."""
    tables = Place.objects.filter(
        member__passes__player=player_id, series=OuterRef("match__series")
    )
    return Seat.objects.filter(~Exists(tables), player=player_id).values_list("pk", flat=True)[:1]
