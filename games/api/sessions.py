from django.http import HttpRequest, JsonResponse
from ninja import Router

from games.api import schemas
from games.api.base import answers, caller
from games.api.matches import as_seen
from games.play import sessions
from games.queries import series
from games.queries.series import SessionView

router = Router(tags=["King and Slave"])


@router.post("/sessions", response=answers(schemas.Session))
def start_session(request: HttpRequest, body: schemas.NewSession) -> SessionView:
    """Sits down for three games. A player has one open session."""
    session = sessions.start(player_id=caller(request), purse=body.purse, cards=body.cards)
    return series.session(session.code, caller(request))


@router.get("/sessions/{id}", response=answers(schemas.Session))
def get_session(request: HttpRequest, id: schemas.Id) -> SessionView:
    """One of your sessions."""
    return series.session(id, caller(request))


@router.post("/sessions/{id}/bets", response=answers(schemas.Match))
def place_bet(request: HttpRequest, id: schemas.Id, body: schemas.NewBet) -> JsonResponse:
    """Takes the stake and deals that game. A repeat changes nothing."""
    return as_seen(request, sessions.bet(player_id=caller(request), code=id, **body.model_dump()))


@router.post("/sessions/{id}/leave", response=answers(schemas.Session))
def leave_session(request: HttpRequest, id: schemas.Id) -> SessionView:
    """Leaves the table between games."""
    sessions.leave(player_id=caller(request), code=id)
    return series.session(id, caller(request))


@router.post("/reader", response=answers(schemas.Match))
def duel_the_reader(request: HttpRequest, body: schemas.NewDuel) -> JsonResponse:
    """Starts an unrated duel with the Reader, or returns the one under way."""
    return as_seen(request, sessions.duel_reader(player_id=caller(request), cards=body.cards))
