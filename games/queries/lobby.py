"""Challenges, as each player may see them."""

from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Case, Q, QuerySet, When
from django.utils import timezone

from accounts.names import shown_name
from games.database.prepared import prepared
from games.models import Challenge, Opponent, Player, Result, Seat, venues
from games.models.challenges import open_at, open_challenges
from games.models.codes import CONTEST_OF
from games.models.players import not_blocked
from games.models.ratings import rivals_at_the_limit
from games.rules.errors import Missing

MOST_LISTED, _MOST_GAMES = 50, 5
_KINDS = ["game", "agreed", "received", "sent", "public"]
_NAMES = ("challenger__user", "target__user")


def challenge(code: str) -> Challenge:
    found = _offers().filter(code=code).first()
    if found is None:
        raise Missing("no_such_challenge")
    return found


def is_seated(accepted: Challenge, player_id: int) -> bool:
    return Seat.objects.filter(match=accepted.match_id, player=player_id).exists()


def open_to(player_id: int) -> list[Challenge]:
    """Those for the player, then the lobby's, then their own."""
    found = open_challenges().select_related(*_NAMES).order_by("-expires_at")
    listed = found.filter(not_blocked(player_id, "challenger"), in_lobby=True)
    return [
        *found.filter(target=player_id)[:MOST_LISTED],
        *listed.exclude(challenger=player_id)[:MOST_LISTED],
        *found.filter(challenger=player_id),
    ]


def at_the_daily_limit(player_id: int, rival_id: int) -> bool:
    return rival_id in rivals_at_the_limit(player_id)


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


class Row(NamedTuple):
    kind: str
    # A game keeps the key of the challenge that it came from, and so its place in the list.
    key: str
    code: str
    who: str | None
    contest: str
    rated: bool
    seconds_per_move: int
    max_bite: int
    cards: int
    pair: object
    menu: object
    capped: bool = False


def rows(player: Player) -> list[Row]:
    """The player's own first. Then the oldest first, so that a new one moves no other."""
    capped, found = rivals_at_the_limit(player.pk), _games(player.pk)
    for code, agreed, sender, target, *rest in _listed(player.pk, timezone.now())[::-1]:
        if sender == player.pk:
            kind, rival, name = "sent", target, shown_name(*rest[4:8]) if target else None
        elif target:
            kind, rival, name = "received", sender, shown_name(*rest[:4])
        else:
            kind, rival, name = "public", sender, shown_name(rest[0], rest[1], "", rest[3])
        row = Row("agreed" if agreed else kind, code, code, name, *rest[8:])
        if row.rated and (player.is_guest or rival in capped):
            row = row._replace(rated=False, capped=rival in capped)
        found.append(row)
    return sorted(found, key=lambda row: _KINDS.index(row.kind))


def _games(player_id: int) -> list[Row]:
    return [
        Row("game", key or code, code, shown_name(*rest[:4]), CONTEST_OF[game], *rest[4:])
        for key, code, game, *rest in _rivals_seats(player_id)
    ]


def _named(player: str) -> list[str]:
    return [
        f"{player}__user__{field}" for field in ("username", "is_guest", "nickname", "is_active")
    ]


@prepared
def _listed(player_id: int, now: datetime) -> QuerySet[Challenge, Any]:
    own = Q(challenger=player_id) | Q(target=player_id)
    listed = Q(in_lobby=True) & not_blocked(player_id, "challenger")
    found = open_at(now).filter(own | listed)
    return found.order_by(Case(When(own, then=0), default=1), "-pk").values_list(
        "code", "agreed", "challenger", "target", *_named("challenger"), *_named("target"),
        "contest", "rated", "seconds_per_move", "max_bite", "cards", "pair", "menu",
    )[: 2 * MOST_LISTED]  # fmt: skip


@prepared
def _rivals_seats(player_id: int) -> QuerySet[Seat, Any]:
    own = Seat.objects.filter(player=player_id, result=Result.OPEN, against=Opponent.PERSON)
    seats = Seat.objects.filter(match__in=own.values("match")).exclude(pk__in=own.values("pk"))
    return seats.filter(venues.public()).order_by("-match").values_list(
        "match__challenge__code", "match__code", "match__game", *_named("player"),
        "match__rated", "match__seconds_per_move", "match__max_bite", "match__cards",
        "match__series", "match__menu", "match__rating_capped",
    )[:_MOST_GAMES]  # fmt: skip
