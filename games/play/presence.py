"""Who is here. Each worker gathers it in memory, and stores it every few seconds in one write."""

from collections.abc import Iterable

from django.db.models import Q
from django.utils import timezone

from games.models import Challenge, Player, Presence
from games.models.challenges import FROM_THE_LOBBY
from games.models.live import HERE
from games.play import challenges
from games.play.transaction import writing

recently_heard: set[int] = set()


def hear(player_id: int) -> None:
    recently_heard.add(player_id)


def store(with_sockets: Iterable[int]) -> None:
    heard, now = {recently_heard.pop() for _ in range(len(recently_heard))}, timezone.now()
    if not (everyone := heard | set(with_sockets)):
        return
    # A socket may name a player whom a restore has since removed.
    known = sorted(Player.objects.filter(pk__in=everyone).values_list("pk", flat=True))
    with writing():
        rows = [Presence(player_id=pk, here_at=now) for pk in known]
        Presence.objects.bulk_create(
            rows, update_conflicts=True, update_fields=["here_at"], unique_fields=["player"]
        )
        Presence.objects.filter(player__in=heard).update(heard_at=now)


def close_abandoned() -> None:
    """Closes a live lobby challenge soon after its owner, or its taker, has left the site."""
    since = timezone.now() - HERE
    present = Presence.objects.filter(here_at__gt=since).values("player")
    owner_gone = Q(created_at__lt=since) & ~Q(challenger__in=present)
    taker_gone = Q(agreed=True) & ~Q(target_seen_at__gt=since) & ~Q(target__in=present)
    abandoned = Challenge.objects.filter(
        FROM_THE_LOBBY, owner_gone | taker_gone, state=Challenge.State.OPEN, needs_both=True
    )
    if abandoned.exists():
        with writing():
            challenges.close_all(abandoned, Challenge.State.EXPIRED)
