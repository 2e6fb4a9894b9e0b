from collections.abc import Callable
from typing import cast
from urllib.parse import unquote
from zoneinfo import ZoneInfo

from django.http import HttpRequest, HttpResponse
from django.urls import resolve
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.html import format_html

from config.web.errors import RefusalMiddleware
from games.web.access import from_script

Handler = Callable[[HttpRequest], HttpResponse]

POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
    "object-src 'none'"
)


class Policies(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response.headers.setdefault("Content-Security-Policy", POLICY)
        # Back must ask again, or it would show a game as it used to be.
        response.headers.setdefault("Cache-Control", "private, no-store")
        return response


def api_shortcut(get_response: Handler) -> Handler:
    """Lets API calls skip the middleware below this, which is all for cookies, forms and files."""

    def call_view(request: HttpRequest) -> HttpResponse:
        found = request.resolver_match = resolve(request.path_info)
        try:
            return cast(HttpResponse, found.func(request, **found.kwargs))
        except Exception as error:
            if refusal := refusals.process_exception(request, error):
                return refusal
            raise

    refusals = RefusalMiddleware(call_view)

    def middleware(request: HttpRequest) -> HttpResponse:
        is_call = request.path.startswith("/api/v1/") and request.path != "/api/v1/docs"
        return refusals(request) if is_call else get_response(request)

    return middleware


class ViewerTimeZone(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        try:
            timezone.activate(ZoneInfo(unquote(request.COOKIES["zone"])[:60]))
        except (KeyError, ValueError, OSError, ImportError, TypeError):
            timezone.deactivate()


class ScriptRedirects(MiddlewareMixin):
    """Answers a script's redirect with a link, so that the whole page moves and not one part."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code != 302 or not from_script(request):
            return response
        # No HX-Redirect: htmx would follow it past `leaveFor`, and abort a start already made.
        moved = HttpResponse(format_html('<a id="moved" href="{}"></a>', response["Location"]))
        moved.cookies = response.cookies
        return moved
