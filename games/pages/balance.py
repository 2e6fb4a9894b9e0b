"""The page of a player's statement, and the button that claims a refill."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.models import Player
from games.pages.charts import chart
from games.play import wallet
from games.queries import history, statement
from games.web.access import onward, player_required, refusal_shown


@player_required
def balance(request: HttpRequest, player: Player) -> HttpResponse:
    entries = statement.changes(player.pk)
    page = Paginator(entries, history.PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "player": player,
        "page": page,
        "lines": [statement.line_of(entry) for entry in page],
        "chart": chart(statement.balance_history(player.pk)),
    }
    return render(request, "records/balance.html", context)


@player_required
def refill(request: HttpRequest, player: Player) -> HttpResponse:
    if request.method == "POST":
        with refusal_shown(request):
            wallet.refill(player_id=player.pk)
            messages.success(request, _("The refill is in your balance."))
    return redirect(onward(request, "king_and_slave"))
