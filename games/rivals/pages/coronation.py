"""The coronation of a player who has beaten every rival."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.models import Player
from games.models.site_settings import site
from games.rivals import queries
from games.rivals.ladder import RIVALS
from games.web import links
from games.web.access import player_required


@player_required
def coronation_page(request: HttpRequest, player: Player) -> HttpResponse:
    if (feat := queries.feat(player.pk)) is None:
        return redirect("rivals")
    return render(request, "rivals/coronation.html", scene(request, player, feat))


def scene(request: HttpRequest, player: Player, feat: queries.Feat) -> dict[str, object]:
    """Builds the context of rivals/_coronation.html."""
    boast = _("I beat all %(rivals)s rivals at %(site)s, in %(trials)s trials and %(games)s games.")
    facts = {"rivals": len(RIVALS), "site": site().name, **feat._asdict()}
    return {
        "feat": feat,
        "crowned": player.name_for(acquaintance=True),
        "beaten": sorted(RIVALS.values(), key=lambda rival: rival.step),
        "to_share": f"👑 {boast % facts} {links.for_others(request, reverse('rivals'))}",
    }
