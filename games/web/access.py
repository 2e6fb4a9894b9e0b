"""Reading a request: who asks, how, and what becomes of a form whose login has expired."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, Concatenate, ParamSpec
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseBase, QueryDict
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from accounts import guests
from accounts.throttle import spend_write
from accounts.views import user_of
from games.live import asking
from games.messages import explain
from games.models import Player
from games.play import players, presence
from games.queries.matches import MatchView
from games.rules.errors import Forbidden, GameError, Missing

P = ParamSpec("P")
PlayerView = Callable[Concatenate[HttpRequest, Player, P], HttpResponseBase]


def viewer(request: HttpRequest) -> Player | None:
    user = user_of(request)
    if not user.is_authenticated:
        return None
    # The query that loaded the user has usually fetched the player too.
    player: Player = getattr(user, "player", None) or players.join(user)
    presence.hear(player.pk)
    if user.is_guest:
        guests.note_visit(request, user)
    return player


def viewer_id(request: HttpRequest) -> int | None:
    player = viewer(request)
    return player.pk if player else None


def from_script(request: HttpRequest) -> bool:
    """Whether live.js or htmx asks, and not the browser itself."""
    return wants_part(request) or "HX-Request" in request.headers


def page_says(request: HttpRequest) -> asking.Asking:
    return asking.read(request.META.get("QUERY_STRING", ""))


def wants_part(request: HttpRequest) -> bool:
    return page_says(request).part


def hides_ratings(request: HttpRequest) -> bool:
    return bool(getattr(getattr(request, "user", None), "hides_ratings", False))


def is_looking(request: HttpRequest) -> bool:
    """Whether the page is in view. A tab in the background keeps asking, but says it is unseen."""
    return not (page_says(request).unseen or page_says(request).left)


def number_in(values: QueryDict, name: str) -> int | None:
    return asking.number(str(values.get(name, "")))


def onward(request: HttpRequest, otherwise: str) -> str:
    """Returns the page of this site that the request names as `next`, or else that route."""
    asked = request.POST.get("next") or request.GET.get("next", "")
    is_ours = asked.startswith("/") and url_has_allowed_host_and_scheme(asked, None)
    return asked if is_ours else reverse(otherwise)


def typed_values(request: HttpRequest) -> list[tuple[str, Any]]:
    secret = ("csrfmiddlewaretoken", "password")
    return [pair for pair in request.POST.items() if not any(s in pair[0] for s in secret)]


def to_login(request: HttpRequest) -> HttpResponseBase:
    """Redirects to the login. What the player typed goes in the address, to refill the form."""
    if request.method == "POST" or from_script(request):
        messages.info(request, _("You were logged out. Log in to carry on where you were."))
    if request.method == "POST":
        return redirect_to_login(f"{request.path}?{urlencode(typed_values(request))[:1000]}")
    return redirect_to_login(request.path if wants_part(request) else request.get_full_path())


def player_required(view: PlayerView[P]) -> Callable[Concatenate[HttpRequest, P], HttpResponseBase]:
    @wraps(view)
    def wrapper(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        player = viewer(request)
        if player is None:
            return to_login(request)
        if request.method == "POST":
            spend_write(user_of(request).pk)
        return view(request, player, *args, **kwargs)

    return wrapper


def attend(request: HttpRequest, view: MatchView) -> None:
    if view.seat is not None and is_looking(request):
        view.venue.attend(view.viewer_id or 0)
        # The rival's table asks after the player to whom the seat was dealt.
        presence.hear(view.seats[view.seat].player_id or view.viewer_id or 0)


@contextmanager
def refusal_shown(request: HttpRequest) -> Iterator[None]:
    """Turns a refusal into a message on the next page. Forbidden and Missing are still raised."""
    try:
        yield
    except (Forbidden, Missing):
        raise
    except GameError as error:
        messages.error(request, explain(error))
