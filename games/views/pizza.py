from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from games.models import Game, Player
from games.play import pizza
from games.queries import history
from games.rules import solver
from games.rules.pizza import CLASSIC_BITE, MAX_BITES, Pizza
from games.views.access import number_in, player_required
from games.views.forms import PizzaForm

STRATEGY_PILES = 40


@player_required
def new_game(request: HttpRequest, player: Player) -> HttpResponse:
    form = PizzaForm.of(request, name_a=str(player))
    form.own_name = str(player)
    if form.is_valid():
        options = form.cleaned_data
        with form.refusals_at(pile="pile"):
            names = (options.pop("name_a"), options.pop("name_b"))
            record = pizza.start(
                player_id=player.pk, names=names, merge_double_click=True, **options
            )
            return redirect(reverse("match", args=[record.match.code], query={"since": 0}))
    under_way = [line for line in history.open_games(player.pk) if line.game == Game.PIZZA]
    return render(request, "pizza/pizza_new.html", {"form": form, "lines": under_way})


def strategy(request: HttpRequest) -> HttpResponse:
    asked = number_in(request.GET, "max_bite")
    max_bite = asked if asked in MAX_BITES else CLASSIC_BITE
    lasts = range(max_bite + 1)
    rows = [
        (left, [solver.winning_bites(Pizza(left, max_bite, last)) for last in lasts])
        for left in range(1, STRATEGY_PILES + 1)
    ]
    context = {"max_bite": max_bite, "max_bites": MAX_BITES, "lasts": lasts, "rows": rows}
    return render(request, "pizza/strategy.html", context | {"unveiled": asked is not None})
