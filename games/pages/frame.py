"""What the frame around every page shows."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.functional import SimpleLazyObject

from games.live.address import player_pass
from games.models.site_settings import SiteSettings, last_known
from games.queries import waiting
from games.queries.matches import MatchView
from games.templatetags.drawing import address, drawn
from games.web.access import viewer_id


def context(request: HttpRequest) -> dict[str, Any]:
    return {
        "waiting": SimpleLazyObject(lambda: _waiting(request)),
        # Most of the menu would only lead them to the login page.
        "outsider": lambda: last_known().members_only and getattr(request.user, "is_guest", True),
        "may_sign_up": lambda: last_known().sign_up != SiteSettings.SignUp.CLOSED,
        "live_pass": lambda: player_pass(pk) if (pk := viewer_id(request)) else "",
    }


def badge(request: HttpRequest) -> HttpResponse:
    return render(request, "frame/_badge.html")


def beside_table(request: HttpRequest, view: MatchView) -> str:
    """A table brings the badge along. In a room it speaks of that table alone, and never asks."""
    if view.venue.plays_in_rounds and view.seat is not None:
        url = address("match", view.id) if view.legal else ""
        return drawn("frame/_own_badge.html", url=url)
    shown = _waiting(request)
    return render_to_string("frame/_badge.html", {"waiting": shown}) if shown else ""


def _waiting(request: HttpRequest) -> dict[str, Any] | None:
    if (player_id := viewer_id(request)) is None:
        return None
    found = waiting.for_player(player_id)
    return found._asdict() | {"url": address(*found.leads_to)}
