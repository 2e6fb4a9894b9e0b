"""The host's settings as visitors meet them: the privacy text, and robots.txt."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from games.models.site_settings import site

_NOT_FOR_ROBOTS = "accounts admin api challenges daily/2 leaderboard matches players r/ rooms"


def privacy(request: HttpRequest) -> HttpResponse:
    if not site().privacy:
        raise Http404
    return render(request, "home/privacy.html")


def robots(request: HttpRequest) -> HttpResponse:
    closed = [""] if site().members_only else _NOT_FOR_ROBOTS.split()
    lines = ["User-agent: *", *(f"Disallow: /{path}" for path in closed)]
    return HttpResponse("\n".join(lines) + "\n", content_type="text/plain")
