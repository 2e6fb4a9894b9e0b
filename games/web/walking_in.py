"""Playing without an account. Only a form that asks for it makes a guest, and never a GET."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial, wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest

from accounts import guests
from accounts.throttle import NEW_GUESTS, client_address
from games.messages import MESSAGES
from games.models import Challenge, Player
from games.models.site_settings import site
from games.play import players
from games.play.transaction import writing
from games.queries import lobby
from games.web.access import player_required
from games.web.repeats import Sent

_GUESTS = Player.objects.filter(user__is_guest=True, user__is_active=True)


def become_guest(
    request: HttpRequest,
    nickname: str = "",
    then: Callable[..., object] | None = None,
    *,
    returning: bool = False,
) -> None:
    """Makes a guest and logs them in. If `then` refuses the new player, no guest is left behind."""
    NEW_GUESTS.spend(client_address(request))
    join = partial(players.join, guests.new(nickname), returning=returning)
    with writing():
        player = _walking_in(request).once(_GUESTS, join)
        if then:
            then(player_id=player.pk)
    assert player.user is not None
    login(request, player.user)
    guests.note_visit(request, player.user)


def take_back_seat(request: HttpRequest, challenge: Challenge) -> bool:
    """Logs in the guest who took this challenge, if this browser never got that answer."""
    guest = _walking_in(request).earlier(_GUESTS)
    if guest and (guest.pk == challenge.target_id or lobby.is_seated(challenge, guest.pk)):
        login(request, guest.user)
        return True
    return False


def guests_welcome(view: Callable[..., Any]) -> Callable[..., Any]:
    """Like `player_required`, but a stranger may look, with None for a player, and then play.

    Only a form that was drawn for a stranger has `as_guest`. Any other leads to the login page.
    """

    @wraps(view)
    def wrapper(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not request.user.is_authenticated:
            if site().guests and request.method != "POST":
                return view(request, None, *args, **kwargs)
            if "as_guest" in request.POST:
                if not site().guests:
                    messages.info(request, MESSAGES["guests_off"])
                    return redirect_to_login(request.path)
                become_guest(request)
        return player_required(view)(request, *args, **kwargs)

    return wrapper


def _walking_in(request: HttpRequest) -> Sent:
    return Sent.by_browser(request, "a guest", timedelta(minutes=10))
