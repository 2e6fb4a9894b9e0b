"""The JSON forms of a match, a session and a player, for the API and for downloads."""

from typing import Any

from games.models import LedgerEntry, Player, Series
from games.models.codes import Format
from games.queries import profiles
from games.queries.matches import MatchView
from games.rules.pizza import Pizza

Document = dict[str, Any]

_AS_IN_THE_VIEW = (
    "id", "game", "mode", "status", "version", "seat", "winner", "legal", "awaited", "rated",
    "deadline", "created_at", "next", "commitment", "reveal",
)  # fmt: skip


def match_document(view: MatchView) -> Document:
    state, series = view.state, view.series
    pizza = state if isinstance(state, Pizza) else None
    viewpoint = 0 if view.stake else view.seat
    is_own_session = view.format == Format.SESSION and view.seat is not None
    return {
        **{name: getattr(view, name) for name in _AS_IN_THE_VIEW},
        "ending": view.ending or None,
        "players": [
            {"name": seat.level or seat.name, "bot": seat.bot or None, "side": seat.side or None}
            for seat in view.seats
        ],
        "turn": state.turn,
        "moves": [
            {"turn": turn, "seat": seat, "action": int(action) if pizza else action}
            for turn, seat, action in view.moves
        ],
        "seconds_per_move": view.seconds_per_move or None,
        "pile": view.pile or None,
        "left": pizza and pizza.left,
        "max_bite": pizza and pizza.max_bite,
        "bites": pizza and list(pizza.bites),
        "cards": getattr(state, "cards", None),
        "side": None if viewpoint is None else view.seats[viewpoint].side or None,
        "stake": view.stake or None,
        "payout": view.payout if view.stake and not view.active else None,
        "number": view.number if series else None,
        "session": series.id if series and is_own_session else None,
        "duel": _whole(view) if view.format == Format.DUEL else None,
        "pair": _whole(view) if view.format == Format.PAIR else None,
    }


def _whole(view: MatchView) -> Document:
    assert view.series is not None
    winner = view.series.winner
    # The winner is stored as a seat of the last game, and within a pair the two change seats.
    if view.format == Format.PAIR and view.next and winner is not None:
        winner = 1 - winner
    return {"status": view.series.status, "winner": winner}


def player_document(player: Player) -> Document:
    ratings = {
        contest: {
            "rating": round(rating.rating, 2),
            "deviation": round(rating.strength().deviation, 2),
            "games": rating.games,
            "provisional": rating.provisional,
        }
        for contest, rating in profiles.ratings(player.pk).items()
    }
    purse = player.open_purse()
    return {
        "username": str(player),
        "balance": player.balance,
        "ratings": ratings,
        "session": purse.code if purse and purse.kind == Series.Kind.SESSION else None,
    }


def ledger_document(entry: LedgerEntry) -> Document:
    return {
        "created_at": entry.created_at,
        "kind": entry.kind,
        "amount": entry.amount,
        "balance_after": entry.balance_after,
        "match": entry.match_code,
        "reason": entry.reason,
    }
