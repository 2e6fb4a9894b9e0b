"""Turns each kind of failure into a page, or into JSON under /api/."""

import logging
import re
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import REASON_BAD_ORIGIN, get_token
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from accounts.throttle import Throttled
from games import hooks
from games.messages import explain, status_of
from games.rules.errors import GameError
from games.web.access import from_script, typed_values

logger = logging.getLogger(__name__)
_ORIGIN = re.compile(r"https?://([\w.-]+|\[[\da-f:]+\])(:\d+)?")


def failure(request: HttpRequest, status: int, code: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/v1/") or from_script(request):
        return JsonResponse({"code": code, "message": message}, status=status)
    context = {"status": status, "message": message, "way_out": hooks.ways_out.get(code)}
    if status >= 500 or not hasattr(request, "user"):
        # Without the request the frame asks nothing of a database that may be what failed.
        return HttpResponse(render_to_string("frame/error.html", context), status=status)
    return render(request, "frame/error.html", context, status=status)


class RefusalMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # PostgreSQL cannot even compare a string that holds one.
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return failure(request, 400, "bad_request", _("The address holds a null character."))
        # The bridge sets these two, for a body that it gave up on and for a full lane.
        unread = request.META.get("poison_crown.unread")
        if unread == 413:
            return bad_request(request, RequestDataTooBig())
        if unread == 408:
            return failure(request, 408, "too_slow", _("That request took too long to arrive."))
        if "poison_crown.busy" in request.META:
            message = _("Too many people are asking for this at once. Try again in a moment.")
            busy = failure(request, 503, "busy", message)
            busy["Retry-After"] = "10"
            return busy
        response = self.get_response(request)
        if response.status_code != 405:
            return response
        message = _("This address does not take that kind of request.")
        refusal = failure(request, 405, "method_not_allowed", message)
        refusal["Allow"] = response["Allow"]
        return refusal

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, GameError):
            return failure(request, status_of(error), error.code, explain(error))
        if isinstance(error, Throttled):
            response = failure(request, 429, "throttled", str(error))
            response["Retry-After"] = str(error.seconds)
            return response
        if isinstance(error, OperationalError):
            logger.error("The database refused %s", request.path, exc_info=error)
            message = _("The server cannot store anything right now, so nothing was changed.")
            return failure(request, 503, "storage_unavailable", message)
        return None


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        text = _("That is more data than the site accepts, which is %(most)s bytes.")
        message = text % {"most": settings.DATA_UPLOAD_MAX_MEMORY_SIZE}
        return failure(request, 413, "too_large", message)
    if isinstance(exception, DisallowedHost):
        asked = request.headers.get("Host", "")[:100]
        advice = "If it is yours, use serve --public, or set SITE_URL."
        logger.warning("Refused a request for the host %r. %s", asked, advice)
        message = _("The site does not answer to this address. Its host can set SITE_URL.")
        return failure(request, 400, "wrong_host", message)
    return failure(request, 400, "bad_request", _("The site could not read that request."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return failure(request, 403, "forbidden", _("Your account is not allowed to do that."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return failure(request, 404, "not_found", _("There is nothing at this address."))


def server_error(request: HttpRequest) -> HttpResponse:
    message = _("Something broke on the server. Your games are safe. Try again in a moment.")
    return failure(request, 500, "server_error", message)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Offers to send a form again as it was typed, since a login in another tab outdates it."""
    origin = request.headers.get("Origin", "")
    foreign = reason == REASON_BAD_ORIGIN % origin
    if foreign and _ORIGIN.fullmatch(origin):
        advice = "If that is this site behind a proxy, give it to serve --public, or set SITE_URL."
        logger.warning("Refused a form from %r. %s", origin[:100], advice)
        message = _(
            "This form came from an address that the site does not know as its own. If the site "
            "is behind a proxy or a tunnel, its host must start it with --public, or set SITE_URL."
        )
        return failure(request, 403, "wrong_origin", message)
    if foreign or not origin or from_script(request):
        # This sets the cookie again, should it have been lost.
        get_token(request)
        message = _("This form has expired. Check that cookies are on, then reload the page.")
        return failure(request, 403, "form_expired", message)
    return render(request, "frame/resend.html", {"typed": typed_values(request)}, status=403)
