"""What the rivals add to the core's pages."""

from itertools import takewhile

from django.http import HttpRequest
from django.template.loader import render_to_string

from games.models import Player
from games.rivals import queries
from games.rivals.lessons import LESSONS
from games.rivals.pages.ways_in import way_in
from games.web.access import viewer, viewer_id


def at_home(request: HttpRequest) -> str:
    rungs = queries.path(viewer_id(request))
    rung = queries.next_rung(rungs)
    context = {"way": rung and way_in(rung, viewer(request)), "rungs": rungs}
    return render_to_string("rivals/_at_home.html", context, request)


def on_profile(request: HttpRequest, player: Player) -> str:
    beaten = [rung.rival for rung in queries.rungs(player.pk) if rung.beaten]
    return render_to_string("rivals/_on_profile.html", {"beaten": beaten}) if beaten else ""


def to_lesson(request: HttpRequest, name: str, *, or_earlier: bool = False) -> str:
    """Links to a lesson. `or_earlier` prefers an unfinished one of the same game before it."""
    if or_earlier:
        done = {key for key, mark in queries.bookmarks(viewer_id(request)).items() if mark.finished}
        earlier = takewhile(lambda each: each != name, LESSONS)
        due = (e for e in earlier if e not in done and LESSONS[e].game == LESSONS[name].game)
        name = next(due, name)
    context = {"name": name, "title": LESSONS[name].title}
    return render_to_string("rivals/_to_lesson.html", context, request)
