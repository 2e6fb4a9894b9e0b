"""Shows a lesson, one step to a page. What the learner did in the step is kept in the address."""

import re

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from games.models import Player
from games.rivals import play, queries
from games.rivals.ladder import RIVALS
from games.rivals.lessons import LESSONS
from games.rivals.pages.ways_in import way_in
from games.rivals.queries import Rung
from games.web.access import number_in, viewer_id
from games.web.walking_in import guests_welcome

# Past this many, the step starts again.
MOST_DEEDS = 200
_DEED = re.compile(r"[0-9]{1,6}")


@guests_welcome
def lesson_page(request: HttpRequest, player: Player | None, name: str) -> HttpResponse:
    if name not in LESSONS:
        raise Http404
    steps, player_id = LESSONS[name].steps(), viewer_id(request)
    if player_id and request.method == "POST":
        done = min(number_in(request.POST, "done") or 0, len(steps))
        play.mark_lesson(player_id=player_id, lesson=name, steps_done=done)
        return redirect(_address(name, step=done + 1))
    number = number_in(request.GET, "step")
    number = number or queries.steps_done(player_id).get(name, 0) % len(steps) + 1
    rungs = queries.rungs(player_id)
    teachers = [r for r in rungs if RIVALS[r.rival.code].lesson == name]
    context = {
        "name": name,
        "lesson": LESSONS[name],
        "steps": len(steps),
        "number": number,
        "teacher": RIVALS[teachers[0].rival.code],
    }
    if number > len(steps):
        way = way_in(_rival_after(teachers, rungs), player)
        findings = {"way": way, "finds": steps[-1].finds}
        return render(request, "rivals/lesson_over.html", context | findings)
    deeds = _deeds(request)
    scene, did = steps[number - 1].scene(deeds), ".".join(deeds)
    context |= {"step": steps[number - 1], "scene": scene, "did": did}
    context["here"] = _address(name, step=number, did=did)
    return render(request, "rivals/lesson.html", scene.shows | context)


def _rival_after(teachers: list[Rung], rungs: list[Rung]) -> Rung:
    """Picks the rival to offer after a lesson."""
    same_game = [rung for rung in rungs if type(rung.rival) is type(teachers[0].rival)]
    # A lost trial may have led to another rival's lesson, which must lead back to that trial.
    tried = [rung for rung in (*teachers, *same_game) if rung.trials]
    return queries.next_rung([*tried, *teachers]) or teachers[0]


def _address(name: str, **query: object) -> str:
    return reverse("lesson", args=[name], query={k: str(v) for k, v in query.items() if v})


def _deeds(request: HttpRequest) -> list[str]:
    """Reads what the learner has done in this step. All the controls of a form make one deed."""
    deeds = [*request.GET.get("did", "").split("."), "".join(request.GET.getlist("action"))]
    return list(filter(_DEED.fullmatch, deeds)) if len(deeds) <= MOST_DEEDS else []
