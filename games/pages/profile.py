from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.models import Player
from games.pages.charts import chart
from games.play import challenges
from games.queries import profiles, results
from games.web.access import hides_ratings, player_required

_RECENT_GAMES = 6


@player_required
def profile(request: HttpRequest, me: Player, name: str) -> HttpResponse:
    player = profiles.named(name)
    ratings = [
        (rating, chart(profiles.rating_history(player.pk, rating.contest, rating.rating)))
        for rating in profiles.earned_ratings(player.pk)
        if not hides_ratings(request)
    ]
    context = {
        "player": player,
        "own": me == player,
        "ratings": ratings,
        "record": profiles.record(player.pk),
        "recent": results.latest(player.pk, _RECENT_GAMES, viewer_id=me.pk),
    }
    if me != player:
        context["head_to_head"] = profiles.record(me.pk, player.pk)
        context["blocked"] = profiles.has_blocked(me.pk, player.pk)
    return render(request, "records/profile.html", context)


@player_required
def block(request: HttpRequest, player: Player, name: str) -> HttpResponse:
    other = profiles.named(name)
    if request.method == "POST":
        blocked = request.POST.get("blocked") == "yes"
        challenges.set_block(player_id=player.pk, other_id=other.pk, blocked=blocked)
    return redirect(other)
