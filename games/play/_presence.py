"""Who is here. Each worker gathers it in memory, and stores it every few seconds in one write."""

from collections.abc import Iterable

from django.utils import timezone

from games.models import Challenge, Player, Presence
from games.models.live import _HERE as HERE
from games.play import challenges
from games.play.transaction import writing

_heard: set[int] = set()


def hear(player_id: int) -> None:
    _heard.add(player_id)


def store(with_sockets: Iterable[int]) -> None:
    heard, now = {_heard.pop() for _ in range(len(_heard))}, timezone.now()
    if not (everyone := heard | set(with_sockets)):
        return
    # A socket's pass may be older than a restore.
    known = sorted(Player.objects.filter(pk__in=everyone).values_list("pk", flat=True))
    with writing():
        rows = [Presence(player_id=pk, here_at=now) for pk in known]
        Presence.objects.bulk_create(
            rows, update_conflicts=True, update_fields=["here_at"], unique_fields=["player"]
        )
        Presence.objects.filter(player__in=heard).update(heard_at=now)


def close_abandoned() -> None:
    """A live challenge in the lobby goes soon after its owner's last page."""
    since = timezone.now() - HERE
    listed = Challenge.objects.filter(state=Challenge.State.OPEN, needs_both=True, in_lobby=True)
    present = Presence.objects.filter(here_at__gt=since).values("player")
    abandoned = listed.filter(created_at__lt=since).exclude(challenger__in=present)
    if abandoned.exists():
        with writing():
            challenges.close_all(abandoned, Challenge.State.EXPIRED)
