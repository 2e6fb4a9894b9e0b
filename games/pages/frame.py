"""What the frame around every page shows."""

from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.templatetags.static import static

from games.live.address import player_pass
from games.models.site_settings import SiteSettings, last_known
from games.queries import waiting
from games.queries.waiting import Urgency
from games.templatetags.drawing import address, drawn
from games.web import links
from games.web.access import viewer_id

_MOVES = [Urgency.LIVE_MOVE, Urgency.SLOW_MOVE]


def context(request: HttpRequest) -> dict[str, Any]:
    return {
        "own_badge": partial(draw_badge, request),
        # On a site for members, most of the menu would only lead an outsider to the login page.
        "outsider": lambda: last_known().members_only and getattr(request.user, "is_guest", True),
        "may_sign_up": lambda: last_known().sign_up != SiteSettings.SignUp.CLOSED,
        # The page's socket is told whether anything has changed since.
        "drawn_at": request.META.get("poison_crown.begun_ms", ""),
        "preview_picture": lambda: links.for_others(request, static("icons/preview.png")),
        "live_pass": lambda: player_pass(pk) if (pk := viewer_id(request)) else "",
    }


def badge(request: HttpRequest) -> HttpResponse:
    return HttpResponse(draw_badge(request, request.GET.get("at", "")[:16]))


def draw_badge(request: HttpRequest, table: str = "") -> str:
    """Draws the header's badge, which leads to whatever needs the player most."""
    player_id = viewer_id(request)
    needs = waiting.needs(player_id) if player_id else []
    # `table` is the match on this page. The badge does not point to it while the rival moves.
    here = ("match", table)
    if any(need.route == here and need.urgency >= Urgency.RIVALS_LIVE_MOVE for need in needs):
        # While this table's clock runs, only another running clock may call the player away.
        needs = [need for need in needs if need.urgency == Urgency.LIVE_MOVE]
    needs.sort(key=lambda need: (-need.urgency, need.route != here))
    if not needs:
        return drawn("frame/_badge.html", table=table)
    most = needs[0]
    kind = _MOVES if most.urgency in _MOVES else [most.urgency]
    is_elsewhere = bool(table) and most.urgency in _MOVES and most.route != here
    counted = [need for need in needs if not (is_elsewhere and need.route == here)]
    return drawn(
        "frame/_badge.html",
        table=table,
        url=address(*most.route),
        urgency=int(most.urgency),
        kind=most.urgency.name,
        is_elsewhere=is_elsewhere,
        summons=most.summons,
        count=sum(need.urgency in kind for need in counted),
    )
