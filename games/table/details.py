"""Everything that the table of one match shows."""

from typing import Any, TypedDict

from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games import hooks
from games.models import Game, Mode
from games.models.codes import CONTEST_OF, Format
from games.play import presence
from games.queries import lobby, profiles, series
from games.queries.matches import MatchView
from games.rules.duel import MOST_PAIRS
from games.table import next_step
from games.table.card_board import CardBoard
from games.table.outcomes import Outcome, outcome
from games.table.pizza_board import PizzaBoard
from games.table.screens import SCREENS, Screen, ShownRating
from games.web.access import is_looking, viewer_id

Context = dict[str, Any]


class _Table(TypedDict):
    """What every table's templates may count on. Its format and its game each add their own."""

    match: MatchView
    screen: Screen
    room: str
    board: PizzaBoard | CardBoard
    animated: bool
    # The last moves are still playing out, and until then the table must look as if it went on.
    deciding: bool
    duel: series.DuelView | None
    outcome: Outcome | None
    status: str
    again: Context | None


def table_context(
    view: MatchView,
    since: int | None,
    step: int | None,
    *,
    with_ratings: bool,
    hide_ratings: bool = False,
) -> Context:
    screen = SCREENS[view.game]
    board = screen.board(view, since, step)
    duel = series.duel_by_pk(view.series.pk) if view.is_duel and view.series else None
    common: _Table = {
        "match": view,
        "screen": screen,
        "room": screen.room,
        "board": board,
        "animated": since is not None,
        "deciding": step is None and not view.active and bool(board.news),
        "duel": duel,
        "outcome": outcome(view, duel),
        "status": _status(view),
        "again": None if view.active or view.seat is None else screen.again(view, board),
    }
    found: Context = dict(common)
    if duel:
        found |= _duel(view, duel)
    if view.format == Format.PAIR:
        found["pair_note"] = _pair_note(view)
    if view.next:
        found["next_url"] = reverse("match", args=[view.next])
    if view.stake and view.seat is not None and view.series:
        found |= _money(view, series.session_by_pk(view.series.pk))
    if view.deadline:
        found["milliseconds_left"] = _milliseconds_left(view)
    if view.venue:
        venue, key = hooks.venue_of(view.venue)
        found["setting"] = venue.setting(key, game=view.game, over=view.reviewable)
    elif view.mode == Mode.PEOPLE and with_ratings:
        found |= _between_people(view)
    if hide_ratings:
        found |= {"ratings": [None, None], "own_rating": None}
    if view.seat is not None and view.reviewable:
        found["next_step"] = next_step.after_match(view)
    return found | screen.details(view, board, found.get("ratings", [None, None]))


def _milliseconds_left(view: MatchView) -> int:
    assert view.deadline is not None
    return max(0, round((view.deadline - timezone.now()).total_seconds() * 1000))


def attend(request: HttpRequest, view: MatchView) -> None:
    if view.venue and view.seat is not None and is_looking(request):
        venue, key = hooks.venue_of(view.venue)
        venue.attend(key, viewer_id(request) or 0)
        # The rival's table asks after the player to whom the seat was dealt.
        presence.hear(view.seats[view.seat].player_id or 0)


def _status(view: MatchView) -> str:
    if not view.active:
        return ""
    if view.legal and view.mode != Mode.HOTSEAT:
        return _("Your move")
    if len(view.awaited) == 2:
        return _("Both are choosing")
    text = _("%(name)s to move") if view.legal else _("Waiting for %(name)s")
    return text % {"name": view.seats[view.awaited[0]].name}


def _money(view: MatchView, session: series.SessionView) -> Context:
    return {
        "session": session,
        # Once money has moved again, today's purse and balance are not this game's.
        "shows_money": view.active or series.moved_money_last(view.id, view.seats[0].player_id),
        "gain": view.payout - view.stake,
        "purse_before": session.purse - view.payout,
        "balance_before": session.balance - view.payout,
    }


def _duel(view: MatchView, duel: series.DuelView) -> Context:
    near = view.seat or 0
    winners = [winner for _code, winner in duel.games[: view.number]]
    # Whoever has won the first game of a pair leads, until the second is over.
    decided = [winner for winner in winners if winner is not None]
    leader = decided[-1] if len(decided) % 2 and (view.active or view.next) else None
    found: Context = {
        "score": [(view.seats[seat], winners.count(seat)) for seat in (near, 1 - near)],
        "score_rows": tuple(_score_row(view, duel, seat) for seat in (near, 1 - near)),
        "pair_leader": None if leader is None else view.seats[leader],
    }
    if view.active and view.seat is not None:
        found["at_stake"] = _at_stake(leader, view.seat)
    return found


def _pair_note(view: MatchView) -> str:
    if view.number == 1 or view.series is None:
        is_pizza = view.game == Game.PIZZA
        return _("Game 1 of 2, on the same pile") if is_pizza else _("Game 1 of 2")
    (_code, first_winner), *_rest = series.duel_by_pk(view.series.pk).games
    if first_winner is None:
        return ""
    # They have changed seats since.
    return _("Game 2 of 2: %(name)s won the first") % {"name": view.seats[1 - first_winner].name}


def _score_row(
    view: MatchView, duel: series.DuelView, seat: int
) -> tuple[str, tuple[bool | None, ...]]:
    won = [None if winner is None else winner == seat for _code, winner in duel.games]
    return view.seats[seat].name, (*won, *[None] * (2 * MOST_PAIRS - len(won)))


def _at_stake(leader: int | None, seat: int) -> str:
    if leader is None:
        return _("Win this game and the next to take the duel.")
    if leader == seat:
        return _("Sides swapped. Win this game to take the duel.")
    return _("Sides swapped. Win this game to stay in the duel.")


def _between_people(view: MatchView) -> Context:
    changes = {} if view.active else profiles.changes_in(view.id)
    found: Context = {
        "ratings": [
            None if seat.guest else _rating(view, seat.player_id, changes) for seat in view.seats
        ]
    }
    if changes and view.seat is not None:
        found["own_rating"] = found["ratings"][view.seat]
    if view.seat is not None and not (view.active or view.next):
        wanted, pair = view.rated or view.rating_capped, [s.player_id or 0 for s in view.seats]
        rival = view.seats[1 - view.seat]
        found["rival_is_here"] = bool(rival.profile) or rival.guest
        found["rematch_capped"] = wanted and lobby.at_the_daily_limit(*pair)
    if not view.active and (offer := lobby.rematch_of(view.id)):
        own = view.seat is not None and view.seats[view.seat].player_id == offer.challenger_id
        found |= {"rematch": offer, "own_offer": own}
        if offer.match:
            found["next_url"] = offer.match.get_absolute_url()
    return found


def _rating(
    view: MatchView, player_id: int | None, changes: dict[int, profiles.RatingStep]
) -> ShownRating | None:
    """Today's rating during a game, and the step that it took afterwards."""
    if player_id and view.active:
        now = profiles.ratings(player_id)[CONTEST_OF[view.game]]
        return ShownRating(round(now.rating), now.provisional, None)
    step = changes.get(player_id or 0)
    return ShownRating(round(step.rating), step.provisional, step.gained) if step else None
