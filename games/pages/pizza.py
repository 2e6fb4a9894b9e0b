from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from games import hooks
from games.models import Game, Match, Player, Status
from games.pages.forms import PizzaForm
from games.pages.pattern import pattern_of
from games.play import pizza
from games.queries import history
from games.rules import menus
from games.rules.errors import Conflict
from games.rules.pizza import CLASSIC_BITE, MAX_BITES, deal
from games.web.access import number_in, viewer_id
from games.web.repeats import Sent
from games.web.walking_in import guests_welcome

STRATEGY_PILES = 40


@guests_welcome
def new_game(request: HttpRequest, player: Player | None) -> HttpResponse:
    form = PizzaForm.of(request, name_a=str(player or ""))
    form.own_name = str(player or "")
    if player and form.is_valid():
        options = form.cleaned_data
        with form.refusals_at(pile="pile"):
            if hooks.is_withheld(tuple(sorted(options["bites"])), player.pk):
                raise Conflict("menu_withheld")
            names = (options.pop("name_a"), options.pop("name_b"))
            match = Sent.by_player(request).once(
                Match.objects.filter(status=Status.ACTIVE),
                lambda: pizza.start(player_id=player.pk, names=names, **options).match,
            )
            return redirect(reverse("match", args=[match.code], query={"since": 0}))
    lines = history.open_games(player.pk) if player else []
    under_way = [line for line in lines if line.match.game == Game.PIZZA]
    return render(request, "pizza/pizza_new.html", {"form": form, "lines": under_way})


def strategy(request: HttpRequest) -> HttpResponse:
    asked = number_in(request.GET, "max_bite")
    max_bite = asked if asked in MAX_BITES else CLASSIC_BITE
    menu = menus.from_text(request.GET.get("bites", ""))
    game = deal(STRATEGY_PILES, max_bite, menu)
    context: dict[str, object] = {
        "max_bite": None if game.menu else game.max_bite,
        "max_bites": MAX_BITES,
        "menu": game.menu,
        "menus": sorted({*menus.chefs(), game.menu} - {()}, key=lambda each: (len(each), each)),
        "unveiled": asked is not None or bool(menu),
    }
    if not hooks.is_withheld(game.menu, viewer_id(request)):
        context["pattern"] = pattern_of(game)
    return render(request, "pizza/strategy.html", context)
