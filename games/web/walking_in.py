"""Playing without an account. Only a form that asks for it makes a guest, and never a GET."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest

from accounts import guests
from accounts.throttle import NEW_GUESTS, client_address, one_at_a_time
from games.messages import MESSAGES
from games.models import Challenge, Player
from games.models.site_settings import site
from games.play import players
from games.play.transaction import writing
from games.queries import lobby


def become_guest(
    request: HttpRequest,
    nickname: str = "",
    then: Callable[[Player], object] | None = None,
    *,
    returning: bool = False,
) -> None:
    """If `then` refuses the new player, no guest is left behind."""
    NEW_GUESTS.spend(client_address(request))
    # In one transaction, so that the second of two taps finds the first one's guest.
    with writing():
        one_at_a_time()
        guest = guests.for_browser(request, nickname)
        player = players.join(guest, returning=returning)
        if then:
            then(player)
    login(request, guest)
    guests.note_visit(request, guest)


def take_back_seat(request: HttpRequest, challenge: Challenge) -> bool:
    """Logs in the guest who took this challenge, if this browser never got that answer."""
    guest = Player.objects.filter(user=guests.for_browser(request, "").pk or 0).first()
    if guest and (guest.pk == challenge.target_id or lobby.is_seated(challenge, guest.pk)):
        login(request, guest.user)
        return True
    return False


def guests_welcome(view: Callable[..., Any]) -> Callable[..., Any]:
    """A form without `as_guest` whose login has expired still leads to the login page."""

    @wraps(view)
    def wrapper(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if "as_guest" in request.POST and not request.user.is_authenticated:
            if not site().guests:
                messages.info(request, MESSAGES["guests_off"])
                return redirect_to_login(request.path)
            become_guest(request)
        return view(request, *args, **kwargs)

    return wrapper
