"""The JSON form of a trial, for the API and for a player's download."""

from games.queries.documents import Document
from games.rivals.queries import TrialView
from games.rivals.rules.court import Court


def trial_document(view: TrialView) -> Document:
    rules, deal, habit = view.rules, view.deal, view.habit
    common = {
        "rival": rules.code,
        "number": view.number,
        "status": view.status,
        "games": view.games,
    }
    if not isinstance(rules, Court):
        return common | {"deal": deal and {"pile": deal.left, "bites": list(deal.bites)}}
    return common | {
        "purse": view.purse,
        "target": rules.target,
        "most": view.most,
        "rounds": [bet.seen.king for bet in view.bets],
        "habit": habit and habit._asdict() | {"follows": float(rules.follows)},
    }
