"""Challenges, as each player may see them."""

from django.db.models import Q, QuerySet

from games.models import Challenge, Seat
from games.models._prepared import prepared
from games.models.challenges import open_challenges
from games.models.ratings import may_be_rated
from games.rules.errors import Missing

MOST_LISTED = 50
_NAMES = ("challenger__user", "target__user")


def challenge(code: str) -> Challenge:
    found = _offers().filter(code=code).first()
    if found is None:
        raise Missing("no_such_challenge")
    return found


def is_seated(accepted: Challenge, player_id: int) -> bool:
    return Seat.objects.filter(match=accepted.match_id, player=player_id).exists()


def received(player_id: int) -> QuerySet[Challenge]:
    return _open().filter(target=player_id)[:MOST_LISTED]


def sent(player_id: int) -> QuerySet[Challenge]:
    return _open().filter(challenger=player_id)


def public(player_id: int) -> QuerySet[Challenge]:
    blocked = Q(challenger__blocks__blocked=player_id) | Q(challenger__blocked_by__player=player_id)
    listed = _open().filter(in_lobby=True).exclude(challenger=player_id).exclude(blocked)
    return listed[:MOST_LISTED]


def _at_the_daily_limit(player_id: int, rival_id: int) -> bool:
    return not may_be_rated(player_id, rival_id)


def rematch_of(match_code: str) -> Challenge | None:
    """The latest offer, whatever became of it."""
    latest = _latest_rematch(match_code)
    return _offers().get(pk=latest[0]) if latest else None


@prepared
def _latest_rematch(match_code: str) -> QuerySet[Challenge, int]:
    offers = Challenge.objects.filter(rematch_of__code=match_code)
    return offers.order_by("-pk").values_list("pk", flat=True)[:1]


def _offers() -> QuerySet[Challenge]:
    return Challenge.objects.select_related(*_NAMES, "match")


def _open() -> QuerySet[Challenge]:
    return open_challenges().select_related(*_NAMES).order_by("-expires_at")
