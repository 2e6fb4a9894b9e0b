"""What every API call shares: tokens, errors and paging."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.security import HttpBearer
from pydantic import BaseModel

from accounts import routes, tokens
from accounts.models import User
from accounts.routes import Who
from accounts.throttle import spend_write
from games import hooks
from games.api.reference import Reference
from games.api.schemas import Error
from games.models import statements
from games.models.site_settings import is_member, site
from games.play import players
from games.rules.errors import Forbidden

View = TypeVar("View", bound=Callable[..., Any])

ANONYMOUS = -1


class Bearer(HttpBearer):
    """Authenticates a call by its token, and gives the id of the token's player."""

    def authenticate(self, request: HttpRequest, token: str) -> int | None:
        found = statements.token_owner.first(tokens.digest(token.strip()))
        if found is None:
            return None
        user_id, player_id = found
        if request.method != "GET":
            spend_write(user_id)
        player_id = player_id or players.join(User.objects.get(pk=user_id)).pk
        if not (_is_open(request, Who.GUESTS) or is_member(player_id)):
            raise Forbidden("members_only")
        for hear in hooks.api_called:
            hear(player_id)
        return player_id


def spectator(request: HttpRequest) -> int | None:
    """Admits a call without a token as a spectator's. A wrong token is still an error."""
    is_welcome = _is_open(request, Who.ANYONE) and "Authorization" not in request.headers
    return ANONYMOUS if is_welcome else None


def _is_open(request: HttpRequest, to: Who) -> bool:
    assert request.resolver_match is not None
    return not site().members_only or routes.of(request.resolver_match).open_to <= to


def declared(**facts: Any) -> Callable[[View], View]:
    """Declares an API call's lane and who may reach it, as `routes.route` does for a page."""

    def declare(view: View) -> View:
        routes.declare(f"api:{view.__name__}", **facts)
        return view

    return declare


TOKEN_OR_NONE = [Bearer(), spectator]


class GamesAPI(NinjaAPI):
    def get_openapi_operation_id(self, operation: Any) -> str:
        return str(operation.view_func.__name__)

    def get_openapi_schema(self, **options: Any) -> Any:
        schema = super().get_openapi_schema(**options)
        for router in (router for _prefix, router in self._routers):
            for path, view in router.path_operations.items():
                for operation in view.operations:
                    if spectator in operation.auth_callbacks:
                        described = schema["paths"][f"/api/v1{path}"][operation.methods[0].lower()]
                        described["security"].append({})
        return schema


api = GamesAPI(
    title="Poison & Crown",
    version="1",
    description="Play Poisoned Pizza and King and Slave. Send `Authorization: Bearer TOKEN`.",
    auth=Bearer(),
    docs=Reference(),
    urls_namespace="api",
)


def caller(request: HttpRequest) -> int:
    player_id: int = request.auth  # type: ignore[attr-defined]
    return player_id


def answers(success: type[BaseModel]) -> dict[Any, type[BaseModel]]:
    return {200: success, frozenset({400, 401, 403, 404, 409, 413, 422, 429, 503}): Error}


def page_of(items: QuerySet[Any], page: int, size: int) -> list[Any]:
    """Returns one page of items, counting from 1. A page past the end is empty."""
    return list(items[(page - 1) * size : page * size])


def error(status: int, code: str, message: str) -> JsonResponse:
    return JsonResponse({"code": code, "message": message}, status=status)


@api.exception_handler(AuthenticationError)
def _unauthorized(request: HttpRequest, exception: Exception) -> HttpResponse:
    response = error(401, "unauthorized", _("Send a valid token as: Authorization: Bearer TOKEN"))
    response["WWW-Authenticate"] = "Bearer"
    return response


@api.exception_handler(ValidationError)
def _invalid(request: HttpRequest, exception: ValidationError) -> HttpResponse:
    faults: dict[str, str] = {}
    for fault in exception.errors:
        place = fault["loc"]
        field = place[2:3] if place[0] == "body" else place[1:2]
        faults.setdefault(str(field[0]) if field else "body", fault["msg"])
    return error(422, "invalid", "; ".join(f"{field}: {why}" for field, why in faults.items()))


@api.exception_handler(HttpError)
def _unreadable(request: HttpRequest, exception: HttpError) -> HttpResponse:
    return error(exception.status_code, "bad_request", _("The body is not valid JSON."))


@api.exception_handler(Exception)
def _pass_on(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Leaves every other failure to the site's middleware, which answers for pages too."""
    raise exception
