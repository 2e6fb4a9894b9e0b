"""Notes who is present. Arrivals are stored at once, and later signs every few seconds."""

from collections import defaultdict
from datetime import datetime
from threading import Lock
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from games.play import presence
from games.play.transaction import writing
from games.rooms.models import PRESENT, Member, Pass

# By player and room. A script's call names no room, and counts for all of its player's.
recently_heard: dict[tuple[int, str], datetime] = {}
_storing = Lock()


def hear(player_id: int, room_key: str = "") -> None:
    recently_heard[player_id, room_key] = timezone.now().replace(microsecond=0)


def arrive(member: Member, room_key: str, player_id: int) -> None:
    now = timezone.now()
    if member.seen_at is None or now - member.seen_at > PRESENT / 2:
        with writing():
            _note_seen(Member.objects.filter(pk=member.pk), now)
            _note_seen(Pass.objects.filter(member=member, player=player_id), now)
    else:
        hear(player_id, room_key)


def store() -> None:
    # A round that starts meanwhile must wait, or it would miss those being stored.
    with _storing:
        _store(dict(recently_heard.popitem() for _ in range(len(recently_heard))))


def _store(heard: dict[tuple[int, str], datetime]) -> None:
    passes = Pass.objects.filter(player__in={player for player, _room in heard})
    due = defaultdict(list)
    for pk, player, room in passes.values_list("pk", "player", "room__key"):
        if times := [heard[key] for key in ((player, room), (player, "")) if key in heard]:
            due[max(times)].append(pk)
            # So that a script's rival is not told that it has lost its connection.
            presence.hear(player)
    if due:
        with writing():
            for at, pks in due.items():
                seen = Pass.objects.filter(pk__in=pks)
                _note_seen(Member.objects.filter(pk__in=seen.values("member")), at)
                _note_seen(seen, at)


def _note_seen(rows: QuerySet[Any], at: datetime) -> None:
    # Skip rows that another writer has locked. Their players are heard from again in a moment.
    free = rows.exclude(seen_at__gt=at).select_for_update(skip_locked=True, no_key=True)
    rows.model.objects.filter(pk__in=list(free.values_list("pk", flat=True))).update(seen_at=at)
