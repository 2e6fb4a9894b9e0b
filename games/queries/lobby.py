"""Challenges, as each player may see them."""

from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.names import shown_name
from games.database.prepared import prepared
from games.models import Challenge, Match, Opponent, Player, Result, Seat, venues
from games.models.challenges import open_at, open_challenges
from games.models.players import not_blocked, with_names
from games.models.ratings import rivals_at_the_limit
from games.rules.errors import Missing

MOST_LISTED, _MOST_GAMES = 50, 5
_KINDS = ["game", "agreed", "received", "sent"]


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
    kind: str
    # A game keeps the key of the challenge that it came from, and so its place in the list.
    key: str
    code: str
    who: str | None
    capped: bool
    # It is rated, and the viewer is a guest.
    is_barred: bool
    rated: bool
    contest: str
    seconds_per_move: int
    max_bite: int
    cards: int
    menu: object
    pair: object


def rows(player: Player) -> list[Row]:
    """Lists the lobby's rows: the player's own games and challenges, then the public ones."""
    at_the_limit, is_guest, now = rivals_at_the_limit(player.pk), player.is_guest, timezone.now()
    found = list(map(_game, _rivals_seats(player.pk)))
    # The oldest come first, so that a new challenge moves no other row.
    found += [_own(each, player, at_the_limit) for each in _sent_or_received(player.pk, now)[::-1]]
    found.sort(key=lambda row: _KINDS.index(row.kind))
    for code, owner, username, by_a_guest, rated, *terms in _public(player.pk, now)[::-1]:
        who, capped = shown_name(username, by_a_guest, ""), rated and owner in at_the_limit
        found.append(Row("public", code, code, who, capped, rated and is_guest, rated, *terms))
    return found


def _own(challenge: Challenge, player: Player, at_the_limit: set[int]) -> Row:
    is_sent = challenge.challenger_id == player.pk
    rival = challenge.target if is_sent else challenge.challenger
    return _row(
        challenge,
        kind="agreed" if challenge.agreed else "sent" if is_sent else "received",
        key=challenge.code,
        who=rival.name_for(acquaintance=True) if rival else None,
        capped=challenge.rated and rival is not None and rival.pk in at_the_limit,
        rated=challenge.rated and not player.is_guest,
    )


def _game(rival: Seat) -> Row:
    match, who = rival.match, rival.player.name_for(acquaintance=True) if rival.player else None
    key, capped = getattr(match, "challenge", match).code, match.rating_capped
    return _row(match, kind="game", key=key, who=who, capped=capped, pair=match.series_id)


def _row(source: Challenge | Match, **own: Any) -> Row:
    own["is_barred"] = False
    return Row(*(own[name] if name in own else getattr(source, name) for name in Row._fields))


@prepared
def _sent_or_received(player_id: int, now: datetime) -> QuerySet[Challenge]:
    own = open_at(now).filter(Q(challenger=player_id) | Q(target=player_id))
    return _named(own).order_by("-pk")[: 2 * MOST_LISTED]


@prepared
def _public(player_id: int, now: datetime) -> QuerySet[Challenge, tuple[Any, ...]]:
    """Gives plain rows, since making their models took a third of the lobby's time."""
    listed = open_at(now).filter(not_blocked(player_id, "challenger"), in_lobby=True)
    owner = ("challenger", "challenger__user__username", "challenger__user__is_guest")
    terms = Row._fields[Row._fields.index("rated") :]
    others = listed.exclude(challenger=player_id).order_by("-pk")
    return others.values_list("code", *owner, *terms)[: 2 * MOST_LISTED]


@prepared
def _rivals_seats(player_id: int) -> QuerySet[Seat]:
    own = Seat.objects.filter(player=player_id, result=Result.OPEN, against=Opponent.PERSON)
    seats = Seat.objects.filter(match__in=own.values("match")).exclude(pk__in=own.values("pk"))
    public = with_names(seats.filter(venues.public()), "player__user")
    return public.select_related("match__challenge").order_by("-match")[:_MOST_GAMES]
