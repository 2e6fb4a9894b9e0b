"""Challenges, as each player may see them."""

from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Case, Q, QuerySet, When
from django.utils import timezone

from games.database.prepared import prepared
from games.models import Challenge, Match, Opponent, Player, Result, Seat, venues
from games.models.challenges import open_at, open_challenges
from games.models.players import not_blocked, with_names
from games.models.ratings import rivals_at_the_limit
from games.rules.errors import Missing

MOST_LISTED, _MOST_GAMES = 50, 5
_KINDS = ["game", "agreed", "received", "sent", "public"]
# A row shows none of them, and reading them took a fifth of the lobby's time.
_TIMES = (
    "created_at", "expires_at", "challenger_seen_at", "target_seen_at",
    "challenger__created_at", "target__created_at",
)  # fmt: skip


def challenge(code: str) -> Challenge:
    found = _named(Challenge.objects.filter(code=code)).select_related("match").first()
    if found is None:
        raise Missing("no_such_challenge")
    return found


def at_the_daily_limit(player_id: int, rival_id: int) -> bool:
    return rival_id in rivals_at_the_limit(player_id)


@prepared
def rematches_of(match_code: str) -> QuerySet[Challenge]:
    """Lists a match's rematch offers, the latest first, whatever became of them."""
    return Challenge.objects.filter(rematch_of__code=match_code).order_by("-pk")


def _named(challenges: QuerySet[Challenge]) -> QuerySet[Challenge]:
    return with_names(challenges, "challenger__user", "target__user")


def is_seated(accepted: Challenge, player_id: int) -> bool:
    return Seat.objects.filter(match=accepted.match_id, player=player_id).exists()


def open_to(player_id: int) -> list[Challenge]:
    """Lists open challenges: those for the player, then the lobby's, then their own."""
    found = _named(open_challenges()).order_by("-expires_at")
    listed = found.filter(not_blocked(player_id, "challenger"), in_lobby=True)
    return [
        *found.filter(target=player_id)[:MOST_LISTED],
        *listed.exclude(challenger=player_id)[:MOST_LISTED],
        *found.filter(challenger=player_id),
    ]


class Row(NamedTuple):
    contest: str
    rated: bool
    seconds_per_move: int
    max_bite: int
    cards: int
    menu: object
    pair: object
    kind: str
    # A game keeps the key of the challenge that it came from, and so its place in the list.
    key: str
    code: str
    who: str | None
    capped: bool
    # It is rated, and the viewer is a guest.
    is_barred: bool


def rows(player: Player) -> list[Row]:
    """Lists the lobby's rows: the player's own games and challenges, then the public ones."""
    capped, found = rivals_at_the_limit(player.pk), list(map(_game, _rivals_seats(player.pk)))
    # The oldest come first, so that a new challenge moves no other row.
    for each in _listed(player.pk, timezone.now())[::-1]:
        is_own = each.challenger_id == player.pk
        kind = "sent" if is_own else "received" if each.target_id else "public"
        rival = each.target if is_own else each.challenger
        is_capped = each.rated and rival is not None and rival.pk in capped
        is_barred = player.is_guest and each.needs_an_account
        row = _row(
            each,
            rated=is_barred or (each.rated and not (player.is_guest or is_capped)),
            is_barred=is_barred,
            kind="agreed" if each.agreed else kind,
            key=each.code,
            who=rival.name_for(kind != "public") if rival else None,
            capped=is_capped,
        )
        found.append(row)
    return sorted(found, key=lambda row: _KINDS.index(row.kind))


def _game(rival: Seat) -> Row:
    match, who = rival.match, rival.player.name_for(acquaintance=True) if rival.player else None
    key = getattr(match, "challenge", match).code
    return _row(
        match,
        pair=match.series_id,
        kind="game",
        key=key,
        who=who,
        capped=match.rating_capped,
        is_barred=False,
    )


def _row(source: Challenge | Match, **own: Any) -> Row:
    return Row(*(own[name] if name in own else getattr(source, name) for name in Row._fields))


@prepared
def _listed(player_id: int, now: datetime) -> QuerySet[Challenge]:
    own = Q(challenger=player_id) | Q(target=player_id)
    listed = Q(in_lobby=True) & not_blocked(player_id, "challenger")
    found = _named(open_at(now).filter(own | listed)).defer(*_TIMES)
    return found.order_by(Case(When(own, then=0), default=1), "-pk")[: 2 * MOST_LISTED]


@prepared
def _rivals_seats(player_id: int) -> QuerySet[Seat]:
    own = Seat.objects.filter(player=player_id, result=Result.OPEN, against=Opponent.PERSON)
    seats = Seat.objects.filter(match__in=own.values("match")).exclude(pk__in=own.values("pk"))
    public = with_names(seats.filter(venues.public()), "player__user")
    return public.select_related("match__challenge").order_by("-match")[:_MOST_GAMES]
