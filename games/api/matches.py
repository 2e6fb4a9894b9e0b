from django.http import HttpRequest, JsonResponse
from ninja import Router

from accounts.routes import Lane, Who
from games.api import schemas
from games.api.base import TOKEN_OR_NONE, answers, caller, declared, page_of
from games.models.record import Record
from games.play import matches, pizza
from games.queries import history
from games.queries.documents import Document, match_document
from games.queries.matches import judgements, load, project
from games.rules.errors import Invalid

router = Router(tags=["Matches"])


def as_seen(request: HttpRequest, record: Record) -> JsonResponse:
    """Answers with the match as the caller may see it."""
    # Given a response, ninja skips checking the schema on every move. A test checks it instead.
    return JsonResponse(match_document(project(record, caller(request))))


@router.post("/pizza", response=answers(schemas.Match))
def start_pizza(request: HttpRequest, body: schemas.NewPizza) -> JsonResponse:
    """Starts Poisoned Pizza. Choosing the pile or the starter makes it a practice game."""
    if body.bites and "max_bite" in body.model_fields_set:
        raise Invalid("menu_or_max_bite")
    options = body.model_dump(exclude_none=True)
    return as_seen(request, pizza.start(player_id=caller(request), **options))


@router.get("/matches", response=answers(schemas.listing("Matches", schemas.Match)))
def list_matches(request: HttpRequest, page: schemas.Page = 1) -> Document:
    """Your matches, unfinished first and then the newest, 20 to a page."""
    seats = history.seats_of(caller(request))
    lines = history.lines(page_of(seats, page, history.PAGE_SIZE), caller(request))
    return {"items": [match_document(line.match) for line in lines], "count": seats.count()}


@router.get("/matches/{id}", auth=TOKEN_OR_NONE, response=answers(schemas.Match))
@declared(open_to=Who.GUESTS)
def get_match(request: HttpRequest, id: schemas.Id) -> Document:
    """A match as you may see it. Without a token, as a spectator sees it."""
    return match_document(load(id, caller(request)))


@router.post("/matches/{id}/moves", response=answers(schemas.Match))
@declared(open_to=Who.GUESTS, lane=Lane.TABLES)
def make_move(request: HttpRequest, id: schemas.Id, body: schemas.NewMove) -> JsonResponse:
    """Plays, then adds forced steps and the computer's reply. A repeat changes nothing."""
    record = matches.move(player_id=caller(request), code=id, turn=body.turn, action=body.action)
    return as_seen(request, record)


@router.post("/matches/{id}/resign", response=answers(schemas.Match))
@declared(open_to=Who.GUESTS, lane=Lane.TABLES)
def resign(request: HttpRequest, id: schemas.Id) -> JsonResponse:
    """Loses the game, with its stake or its whole duel. A pair goes on to its second game."""
    return as_seen(request, matches.resign(player_id=caller(request), code=id))


@router.get("/matches/{id}/review", auth=TOKEN_OR_NONE, response=answers(schemas.Review))
@declared(open_to=Who.GUESTS)
def get_review(request: HttpRequest, id: schemas.Id) -> Document:
    """The solver's verdict on each move of a finished pizza game, once its pair is over."""
    return {"moves": judgements(load(id, caller(request)))}
