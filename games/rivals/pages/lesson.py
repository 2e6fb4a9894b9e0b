"""Shows a lesson, one step to a page. What the learner did in the step is kept in the address."""

import re
from itertools import pairwise

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse

from games.models import Player
from games.rivals import play, queries
from games.rivals.ladder import RIVALS
from games.rivals.lessons import LESSONS
from games.rivals.pages.ways_in import way_in
from games.rivals.queries import Rung
from games.web.access import from_script, number_in, viewer_id
from games.web.walking_in import guests_welcome

# Past this many, the step starts again.
MOST_DEEDS = 200
_DEED = re.compile(r"[0-9a-z]{1,6}")


@guests_welcome
def lesson_page(request: HttpRequest, player: Player | None, name: str) -> HttpResponse:
    if name not in LESSONS:
        raise Http404
    steps, is_a_deed = LESSONS[name].steps(viewer_id(request)), request.method == "POST"
    sent = request.POST if is_a_deed else request.GET
    number = number_in(sent, "step") or _step_to_resume(viewer_id(request), name, len(steps))
    context = {"name": name, "lesson": LESSONS[name], "steps": len(steps)}
    if number > len(steps):
        way = way_in(_rival_after(name, queries.rungs(viewer_id(request))), player)
        findings = {"way": way, "finds": steps[-1].finds, "next": dict(pairwise(LESSONS)).get(name)}
        return render(request, "rivals/lesson_over.html", context | findings)
    step, deeds = steps[number - 1], _deeds(sent)
    scene, did = step.scene(deeds), ".".join(deeds)
    if player and is_a_deed and scene.is_done:
        is_last = number == len(steps)
        play.mark_lesson(player_id=player.pk, lesson=name, steps_done=number, finished=is_last)
    here = reverse("lesson", args=[name], query={"step": number} | ({"did": did} if did else {}))
    if is_a_deed and not from_script(request):
        return redirect(here)
    context |= {"number": number, "step": step, "rival": RIVALS[step.rival], "scene": scene}
    context |= {"did": did, "here": here, "mood": scene.mood if scene.is_done else "calm"}
    return render(request, scene.template, {**scene.shows, **context})


def _step_to_resume(player_id: int | None, name: str, steps: int) -> int:
    bookmark = queries.bookmarks(player_id).get(name)
    return min(bookmark.steps_done + 1, steps) if bookmark and not bookmark.finished else 1


def _rival_after(name: str, rungs: list[Rung]) -> Rung:
    """Picks the rival to offer after a lesson."""
    teachers = [rung for rung in rungs if rung.rival.lesson == name]
    same_game = [rung for rung in rungs if rung.rival.is_at_court == teachers[0].rival.is_at_court]
    # A lost trial may have led to another rival's lesson, which must lead back to that trial.
    tried = [rung for rung in (*teachers, *same_game) if rung.trials]
    return queries.next_rung([*tried, *teachers]) or teachers[0]


def _deeds(sent: QueryDict) -> list[str]:
    """Reads the buttons that the learner has pressed in this step."""
    deeds = [*sent.get("did", "").split("."), sent.get("action", "")]
    return list(filter(_DEED.fullmatch, deeds)) if len(deeds) <= MOST_DEEDS else []
