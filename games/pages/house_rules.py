"""The host's settings as visitors meet them: who may look, the privacy text, and robots.txt."""

import re
from collections.abc import Callable

from django.contrib.auth.views import redirect_to_login
from django.db import DatabaseError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.models.site_settings import last_known, site
from games.web.access import wants_part

# The ways in. A room's code is a key of its own.
_OPEN_TO_ALL = re.compile(
    r"/(accounts/|admin/|styles/|language/|privacy/|rules/|robots\.txt$|rooms/$|[rR](/|$))"
)
_OPEN_TO_GUESTS = re.compile(r"/(rooms|matches|waiting)/")
_NEEDS_NO_DATABASE = ("/healthz", "/styles/")
_NOT_FOR_ROBOTS = "accounts admin api challenges daily/2 leaderboard matches players r/ rooms"


def members_only(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """It also keeps the settings fresh for the templates."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.startswith(_NEEDS_NO_DATABASE) or not _is_closed():
            return get_response(request)
        is_guest = getattr(request.user, "is_guest", False)
        if (
            (request.user.is_authenticated and not is_guest)
            or _OPEN_TO_ALL.match(request.path)
            or (is_guest and _OPEN_TO_GUESTS.match(request.path))
        ):
            return get_response(request)
        if is_guest and request.path == "/":
            return redirect("rooms")
        back = request.path if wants_part(request) else request.get_full_path()
        return redirect_to_login(re.sub(r"^(/matches/\w+/)watch/$", r"\1", back))

    return middleware


def privacy(request: HttpRequest) -> HttpResponse:
    if not site().privacy:
        raise Http404
    return render(request, "home/privacy.html")


def robots(request: HttpRequest) -> HttpResponse:
    closed = [""] if site().members_only else _NOT_FOR_ROBOTS.split()
    lines = ["User-agent: *", *(f"Disallow: /{path}" for path in closed)]
    return HttpResponse("\n".join(lines) + "\n", content_type="text/plain")


def _is_closed() -> bool:
    try:
        return site().members_only
    except DatabaseError:
        # The view meets the same failure, and says so in the site's words.
        return last_known().members_only
