from django.http import HttpRequest, JsonResponse
from ninja import Router

from games.api import schemas
from games.api.base import answers, caller
from games.api.matches import as_seen
from games.models import Challenge
from games.play import challenges, meeting
from games.play.terms import Terms
from games.queries import lobby, profiles
from games.queries.documents import Document
from games.web import links

router = Router(tags=["Challenges"])


@router.post("/challenges", response=answers(schemas.Challenge))
def create_challenge(request: HttpRequest, body: schemas.NewChallenge) -> Document:
    """Offers a game to whoever has the link, to one player, or to the lobby."""
    challenge = challenges.offer(
        player_id=caller(request),
        terms=Terms.named_in(vars(body) | {"contest": body.game}),
        target_id=profiles.named(body.opponent).pk if body.opponent else None,
        in_lobby=body.lobby,
    )
    return _document(request, challenge)


@router.get("/challenges", response=answers(schemas.listing("Challenges", schemas.Challenge)))
def list_challenges(request: HttpRequest, page: schemas.Page = 1) -> Document:
    """Open challenges: those for you, then the lobby's, then your own. All fit on page 1."""
    found = lobby.open_to(caller(request))
    items = [_document(request, challenge) for challenge in found] if page == 1 else []
    return {"items": items, "count": len(found)}


@router.get("/challenges/{id}", response=answers(schemas.Challenge))
def get_challenge(request: HttpRequest, id: schemas.Id) -> Document:
    """Poll this to learn the match that your challenge became."""
    return _document(request, lobby.challenge(id))


@router.post("/challenges/{id}/accept", response=answers(schemas.Match))
def accept_challenge(request: HttpRequest, id: schemas.Id) -> JsonResponse:
    """Starts the first match. Its `rated` is false once the two have reached the day's limit."""
    return as_seen(request, meeting.accept(player_id=caller(request), code=id))


@router.post("/challenges/{id}/withdraw", response=answers(schemas.Challenge))
def withdraw_challenge(request: HttpRequest, id: schemas.Id) -> Document:
    """Cancels your own challenge, or declines one for you."""
    return _document(request, challenges.withdraw(player_id=caller(request), code=id))


def _document(request: HttpRequest, challenge: Challenge) -> Document:
    challenger, opponent = challenge.names_for(caller(request))
    # The schema takes the terms and the expiry from the challenge's own fields, and no others.
    return vars(challenge) | {
        "id": challenge.code,
        "url": links.for_others(request, challenge.get_absolute_url()),
        "status": challenge.current_state,
        "challenger": challenger,
        "opponent": opponent,
        "game": challenge.contest,
        "match": challenge.match.code if challenge.match else None,
    }
