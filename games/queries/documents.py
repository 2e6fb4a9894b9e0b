"""The JSON forms of a match, a session and a player, for the API and for downloads."""

from typing import Any

from games.models import LedgerEntry, Player
from games.queries import profiles
from games.queries.matches import MatchView
from games.queries.series import open_session
from games.rules.pizza import Pizza

Document = dict[str, Any]


def match_document(view: MatchView) -> Document:
    state, series = view.state, view.series
    is_pizza = isinstance(state, Pizza)
    viewpoint = 0 if view.stake else view.seat
    return {
        "id": view.id,
        "game": view.game,
        "mode": view.mode,
        "status": view.status,
        "version": view.version,
        "seat": view.seat,
        "winner": view.winner,
        "ending": view.ending or None,
        "players": [
            {"name": seat.name, "bot": seat.bot or None, "side": seat.side or None}
            for seat in view.seats
        ],
        "turn": state.turn,
        "legal": view.legal,
        "awaited": view.awaited,
        "moves": [
            {"turn": turn, "seat": seat, "action": int(action) if is_pizza else action}
            for turn, seat, action in view.moves
        ],
        "rated": view.rated,
        "seconds_per_move": view.seconds_per_move or None,
        "deadline": view.deadline,
        "created_at": view.created_at,
        "pile": view.pile or None,
        "left": state.left if isinstance(state, Pizza) else None,
        "max_bite": state.max_bite if isinstance(state, Pizza) else None,
        "cards": None if isinstance(state, Pizza) else state.cards,
        "side": None if is_pizza or viewpoint is None else view.seats[viewpoint].side,
        "stake": view.stake or None,
        "payout": view.payout if view.stake and not view.active else None,
        "number": view.number if series else None,
        "session": series.id if series and view.stake and view.seat is not None else None,
        "duel": {"status": series.status, "winner": series.winner}
        if series and view.is_duel
        else None,
        "next": view.next,
        "commitment": view.commitment,
        "reveal": view.reveal,
    }


def player_document(player: Player) -> Document:
    ratings = {
        contest: {
            "rating": round(view.rating, 2),
            "deviation": round(view.deviation, 2),
            "games": view.games,
            "provisional": view.provisional,
        }
        for contest, view in profiles.ratings(player.pk).items()
    }
    return {
        "username": str(player),
        "balance": player.balance,
        "ratings": ratings,
        "session": open_session(player.pk),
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
