from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from accounts import routes
from accounts.routes import Lane, Who
from games.models.site_settings import last_known, site
from games.web.access import wants_part


class MembersOnlyMiddleware(MiddlewareMixin):
    """Keeps outsiders off a members-only site, and refreshes the settings for the templates."""

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        found = request.resolver_match
        assert found is not None
        route = routes.of(found)
        if route.lane is Lane.HEALTH or not _is_closed() or route.open_to <= _who(request):
            return None
        if _who(request) is Who.GUESTS and found.view_name == "home":
            return redirect("rooms")
        if route.lane is Lane.SPECTATORS:
            return redirect_to_login(reverse("match", kwargs=found.kwargs))
        return redirect_to_login(request.path if wants_part(request) else request.get_full_path())


def _who(request: HttpRequest) -> Who:
    if not request.user.is_authenticated:
        return Who.ANYONE
    return Who.GUESTS if request.user.is_guest else Who.MEMBERS


def _is_closed() -> bool:
    try:
        return site().members_only
    except DatabaseError:
        # The view meets the same failure, and says so in the site's words.
        return last_known().members_only
