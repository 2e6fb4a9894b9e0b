"""Everything that the table of one match shows."""

from typing import Any, NamedTuple

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Game, Mode
from games.queries import lobby, profiles, series
from games.queries.matches import MatchView
from games.rules import solver
from games.rules.duel import MOST_PAIRS
from games.rules.pizza import Pizza
from games.views import card_board, pizza_board
from games.views.outcomes import outcome

Context = dict[str, Any]


class _ShownRating(NamedTuple):
    rating: int
    provisional: bool
    # None while the game is under way.
    gained: int | None


def context(view: MatchView, *, since: int | None = None, step: int | None = None) -> Context:
    return _context(view, since, step, with_ratings=True)


def _context(
    view: MatchView, since: int | None, step: int | None, *, with_ratings: bool
) -> Context:
    drawing = pizza_board if view.game == Game.PIZZA else card_board
    duel = series.duel_by_pk(view.series.pk) if view.is_duel and view.series else None
    found: Context = {
        "match": view,
        "board": drawing.board(view, since=since, step=step),
        "animated": since is not None,
        "duel": duel,
        "outcome": outcome(view, duel),
        "status": _status(view),
        "room": "pizzeria" if view.game == Game.PIZZA else "cardroom",
    }
    # Until the last cards have turned, the table must look as it does in any other round.
    found["deciding"] = step is None and not view.active and bool(found["board"].news)
    if duel:
        found |= _duel(view, duel)
    if not view.active and view.seat is not None:
        found["again"] = _again(view)
    if view.stake and view.seat is not None and view.series:
        found |= _money(view, series.session_by_pk(view.series.pk))
    if view.deadline:
        left = view.deadline - timezone.now()
        found["milliseconds_left"] = max(0, round(left.total_seconds() * 1000))
    if view.mode == Mode.PEOPLE and with_ratings:
        found |= _between_people(view)
    found |= _seating(view, found["board"], found.get("ratings", [None, None]))
    if view.mode == Mode.PRACTICE and view.legal and isinstance(view.state, Pizza):
        found["hint"] = {"bites": solver.winning_bites(view.state)}
    return found


def _seating(view: MatchView, board: Any, ratings: list[_ShownRating | None]) -> Context:
    if isinstance(board, card_board.CardBoard):
        return {"near_rating": ratings[view.seat or 0], "far_rating": ratings[board.far.seat.index]}
    goes_on = view.active or board.seen < len(view.moves)
    return {
        "occupants": list(zip(view.seats, ratings, strict=True)),
        "mover": board.game.mover if goes_on else None,
        "bites": tuple(board.bites),
        "can_move": bool(view.legal),
    }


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
        "shows_money": view.active or series._moved_money_last(view.id, view.seats[0].player_id),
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
    if view.next:
        found["next_url"] = reverse("match", args=[view.next])
    if view.active and view.seat is not None:
        found["at_stake"] = _at_stake(leader, view.seat)
    return found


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


def _again(view: MatchView) -> Context:
    """The form that starts another game like this one."""
    if not isinstance(view.state, Pizza):
        return {"url": reverse("reader"), "fields": {"cards": view.state.cards}}
    if view.inherited_moves:
        return {
            "url": reverse("retry", args=[view.id]),
            "fields": {"turn": view.inherited_moves + 1},
        }
    own, other = sorted(view.seats, key=lambda seat: bool(seat.bot))
    fields = {"opponent": other.bot, "max_bite": view.state.max_bite}
    if view.mode == Mode.HOTSEAT:
        fields |= {"name_a": own.name, "name_b": other.name}
    if view.mode == Mode.PRACTICE or view.pile_chosen:
        fields["pile"] = view.pile
    if view.mode == Mode.PRACTICE or view.starter_chosen:
        fields["first"] = "them" if own.index else "me"
    return {"url": reverse("pizza"), "fields": fields}


def _between_people(view: MatchView) -> Context:
    changes = {} if view.active else profiles.changes_in(view.id)
    found: Context = {"ratings": [_rating(view, seat.player_id, changes) for seat in view.seats]}
    if changes and view.seat is not None:
        found["own_rating"] = found["ratings"][view.seat]
    if view.seat is not None and not (view.active or view.next):
        wanted, pair = view.rated or view.rating_capped, [s.player_id or 0 for s in view.seats]
        found["rival_is_here"] = bool(view.seats[1 - view.seat].profile)
        found["rematch_capped"] = wanted and lobby._at_the_daily_limit(*pair)
    if not view.active and (offer := lobby.rematch_of(view.id)):
        own = view.seat is not None and view.seats[view.seat].player_id == offer.challenger_id
        found |= {"rematch": offer, "own_offer": own}
        if offer.match:
            found["next_url"] = offer.match.get_absolute_url()
    return found


def _rating(
    view: MatchView, player_id: int | None, changes: dict[int, profiles.RatingStep]
) -> _ShownRating | None:
    """Today's rating during a game, and the step that it took afterwards."""
    if player_id and view.active:
        now = profiles.ratings(player_id)["duel" if view.is_duel else "pizza"]
        return _ShownRating(round(now.rating), now.provisional, None)
    step = changes.get(player_id or 0)
    return _ShownRating(round(step.rating), step.provisional, step.gained) if step else None
