"""What a table between two people adds: their ratings, and the rematch."""

from dataclasses import dataclass
from typing import NamedTuple

from games.models import Challenge, Game, RatingChange
from games.queries import lobby, profiles
from games.queries.matches import MatchView
from games.queries.seats import SeatView


class ShownRating(NamedTuple):
    rating: int
    provisional: bool
    # None while the game is under way.
    gained: int | None


# By seat.
Ratings = tuple[ShownRating | None, ...]
NO_RATINGS: Ratings = (None, None)


@dataclass(frozen=True)
class Rematch:
    # The latest offer, whatever became of it.
    offer: Challenge | None
    is_own_offer: bool
    may_be_offered: bool
    # It would be unrated, by the day's limit.
    capped: bool


def ratings(view: MatchView) -> Ratings:
    """Returns the players' current ratings during a game, and afterwards how it changed them."""
    if view.active:
        return tuple(None if seat.guest else _today(view, seat) for seat in view.seats)
    changes = {change.player_id: change for change in profiles.changes_in(view.id)}
    return tuple(_step(changes.get(seat.player_id or 0)) for seat in view.seats)


def rematch(view: MatchView) -> Rematch:
    offers = lobby.rematches_of(view.id)
    offer = next(iter(offers), None)
    if view.seat is None or view.next:
        return Rematch(offer, is_own_offer=False, may_be_offered=False, capped=False)
    own, rival = view.seats[view.seat], view.seats[1 - view.seat]
    wanted = view.rated or view.rating_capped
    # Whoever was turned down does not ask again, but can accept if the other thinks better of it.
    declined = [each.challenger_id for each in offers if each.state == Challenge.State.DECLINED]
    may_ask = own.player_id not in declined or bool(offer and offer.open)
    return Rematch(
        offer,
        is_own_offer=offer is not None and offer.challenger_id == own.player_id,
        may_be_offered=may_ask and (bool(rival.profile) or rival.guest),
        capped=wanted and lobby.at_the_daily_limit(own.player_id or 0, rival.player_id or 0),
    )


def _today(view: MatchView, seat: SeatView) -> ShownRating:
    now = profiles.ratings(seat.player_id or 0)[Game(view.game).contest]
    return ShownRating(round(now.rating), now.provisional, None)


def _step(change: RatingChange | None) -> ShownRating | None:
    if change is None:
        return None
    after = round(change.rating_after)
    return ShownRating(after, change.after.provisional, after - round(change.rating_before))
