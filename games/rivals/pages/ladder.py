"""The ladder, and each rival's own page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.models import Player
from games.rivals import play, queries
from games.rivals.lessons import LESSONS
from games.rivals.pages.ways_in import way_in
from games.web.access import refusal_shown, viewer, viewer_id
from games.web.walking_in import guests_welcome


def ladder_page(request: HttpRequest) -> HttpResponse:
    player, player_id = viewer(request), viewer_id(request)
    rungs, done = queries.path(player_id), queries.bookmarks(player_id)
    context = {
        "ways": [way_in(rung, player) for rung in rungs],
        "is_crowned": player and player.is_crowned,
        "next": queries.next_rung(rungs),
        "beaten": sum(rung.beaten for rung in rungs),
        "rungs": rungs,
        "lessons": [
            (name, lesson.title, done.get(name), len(lesson.steps(player_id)))
            for name, lesson in LESSONS.items()
        ],
    }
    return render(request, "rivals/ladder.html", context)


@guests_welcome
def rival_page(request: HttpRequest, player: Player | None, code: str) -> HttpResponse:
    rung = queries.rung(viewer_id(request), code)
    if not (player and request.method == "POST"):
        return render(request, "rivals/rival.html", {"way": way_in(rung, player)})
    # The form may be an old one, whose trial is over. Its button still means a trial to play.
    if rung.open_trial:
        return redirect("trial", rung.open_trial)
    with refusal_shown(request):
        return redirect(play.begin(player_id=player.pk, rival=code, number=rung.trials + 1))
    return redirect("rival", code)
