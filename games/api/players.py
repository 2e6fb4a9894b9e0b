from contextlib import suppress
from typing import Any, Literal

from django.db import IntegrityError
from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router

from accounts import tokens
from accounts.passwords import check_password
from accounts.routes import HASHES_A_PASSWORD
from games.api import schemas
from games.api.base import TOKEN_OR_NONE, answers, caller, declared, error, page_of
from games.play import players, wallet
from games.queries import boards, history, profiles, statement
from games.queries.documents import Document, ledger_document, player_document

router = Router(tags=["Players"])


@router.post("/tokens", auth=None, response=answers(schemas.Token))
@declared(**HASHES_A_PASSWORD)
def create_token(request: HttpRequest, body: schemas.Credentials) -> Any:
    """Trades a name and password for a token. Throttled like a login."""
    user = check_password(request, body.username, body.password)
    # The account may be deleted while its password is being checked.
    with suppress(IntegrityError):
        if user:
            players.join(user)
            return {"token": tokens.issue(user)}
    return error(401, "wrong_password", _("That name and password do not match."))


@router.get("/me", response=answers(schemas.Me))
def get_me(request: HttpRequest) -> Document:
    """Your name, balance and ratings."""
    return player_document(profiles.by_id(caller(request)))


@router.get("/ledger", response=answers(schemas.listing("Ledger", schemas.LedgerEntry)))
def list_ledger(request: HttpRequest, page: schemas.Page = 1) -> Document:
    """Every change of your balance, newest first, 20 to a page."""
    entries = statement.ledger(caller(request))
    items = [ledger_document(entry) for entry in page_of(entries, page, history.PAGE_SIZE)]
    return {"items": items, "count": entries.count()}


@router.post("/refill", response=answers(schemas.LedgerEntry))
def claim_refill(request: HttpRequest) -> Document:
    """Claims 10,000 won, with a balance below 100 and no stake down."""
    return ledger_document(wallet.refill(player_id=caller(request)))


@router.get(
    "/leaderboard",
    auth=TOKEN_OR_NONE,
    response=answers(schemas.listing("Leaderboard", schemas.BoardRow)),
)
def list_leaderboard(
    request: HttpRequest,
    board: Literal["balance", "pizza", "duel", "easy", "medium", "perfect", "rivals"] = "balance",
    page: schemas.Page = 1,
) -> Document:
    """Balance, a rating, pizza wins at one computer level, or rivals beaten; 25 to a page."""
    standings, size = boards.standings(board), boards.PAGE_SIZE
    rows = boards.rows(board, page_of(standings, page, size), (page - 1) * size)
    return {"items": rows, "count": standings.count()}
