from typing import Literal

from django.http import HttpRequest, JsonResponse
from ninja import Router
from pydantic import Field

from games.api import schemas
from games.api.base import TOKEN_OR_NONE, answers, caller
from games.api.matches import as_seen
from games.models import Game
from games.queries.documents import Document
from games.rivals import ladder, play, queries
from games.rivals.documents import trial_document
from games.rivals.rules.court import Court
from games.rules.betting import UNIT

router = Router(tags=["Rivals"])
_TRIAL = "/rivals/{rival}/trials/{number}"


class NewTrial(schemas.Body):
    number: int = Field(ge=1, le=1_000_000, description="From 1, for each player and rival.")


class NewTrialGame(schemas.Body):
    number: int = Field(ge=1, le=Court.games)
    start: bool | None = Field(None, description="In the kitchen alone. True: I bite first.")
    stake: int | None = Field(None, description=f"At court alone. In units of {UNIT}.")


class Rival(schemas.Answer):
    rival: str
    game: Literal["pizza", "king_and_slave"]
    beaten: bool
    trials: int = Field(description="How many you have begun.")


class Deal(schemas.Answer):
    pile: int
    bites: list[int]


class Habit(schemas.Answer):
    kind: Literal["favourite", "after_king", "after_end"]
    k: int = Field(description="The favourite round, or how many rounds the king counts on.")
    follows: float = Field(description="The chance that the rival follows it in a game.")


class Trial(schemas.Answer):
    rival: str
    number: int
    status: Literal["active", "won", "lost", "void"]
    games: list[str] = Field(description="The ids of its matches.")
    deal: Deal | None = Field(None, description="Kitchen: the next game's. Null unless it is due.")
    purse: int | None = Field(None, description="Court.")
    target: int | None = Field(None, description="Court: the purse that wins.")
    most: int | None = Field(None, description="Court: the largest stake now; 0 if none is due.")
    rounds: list[int] | None = Field(None, description="Court: the king's in each finished game.")
    habit: Habit | None = Field(None, description="Court: null until the trial is over.")


@router.get("/rivals", auth=TOKEN_OR_NONE, response=answers(schemas.listing("Rivals", Rival)))
def list_rivals(request: HttpRequest) -> Document:
    """The ladder from its first rung, with your own progress."""
    items = [
        {
            "rival": rung.rival.code,
            "game": Game.KING_AND_SLAVE if rung.rival.is_at_court else Game.PIZZA,
            "beaten": rung.beaten,
            "trials": rung.trials,
        }
        for rung in queries.rungs(caller(request))
    ]
    return {"items": items, "count": len(items)}


@router.post("/rivals/{rival}/trials", response=answers(Trial))
def begin_trial(request: HttpRequest, rival: schemas.Id, body: NewTrial) -> Document:
    """Begins an attempt at a rival. A repeat gives the same trial."""
    play.begin(player_id=caller(request), rival=rival, number=body.number)
    return get_trial(request, rival, body.number)


@router.get(_TRIAL, response=answers(Trial))
def get_trial(request: HttpRequest, rival: schemas.Id, number: int) -> Document:
    """One of your trials."""
    code = ladder.rules_of(rival).code
    return trial_document(queries.trial(player=caller(request), rival=code, number=number))


@router.post(f"{_TRIAL}/games", response=answers(schemas.Match))
def deal_trial_game(
    request: HttpRequest, rival: schemas.Id, number: int, body: NewTrialGame
) -> JsonResponse:
    """Deals the trial's next game. A repeat gives the same match."""
    record = play.deal(
        player_id=caller(request), rival=rival, trial_number=number, **body.model_dump()
    )
    return as_seen(request, record)


@router.post(f"{_TRIAL}/leave", response=answers(Trial))
def leave_trial(request: HttpRequest, rival: schemas.Id, number: int) -> Document:
    """Gives the trial up between games. It is lost, and you keep its purse."""
    play.leave(player_id=caller(request), rival=ladder.rules_of(rival).code, number=number)
    return get_trial(request, rival, number)
