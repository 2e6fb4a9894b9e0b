from datetime import UTC, date, timedelta

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import path, reverse
from django.utils.translation import gettext as _

from games import hooks
from games.daily import play, queries, rules
from games.messages import explain
from games.models import Player, Result
from games.models.site_settings import site, today
from games.pages.pattern import pattern_of
from games.rules import menus
from games.rules.errors import Conflict
from games.web import links
from games.web.access import viewer_id
from games.web.walking_in import guests_welcome

PLATES = {Result.WON.value: "🍕", Result.LOST.value: "💀"}
ONE_DAY = timedelta(days=1)


def day_page(request: HttpRequest, day: str = "") -> HttpResponse:
    now, player_id = today(), viewer_id(request)
    when = _read(day) if day else now
    if not rules.FIRST_DAY <= when <= now and day:
        raise Http404
    view, counts = queries.day(when, player_id), queries.counts(when)
    context = {
        "day": view,
        "is_today": when == now,
        "ends_at": site().start_of(now + ONE_DAY).astimezone(UTC),
        "courses": [(each, *counts.get(each.number, (0, 0))) for each in view.courses],
        "streak": (streak := queries.streak(player_id, when)),
        "menu": menus.as_text(view.bites),
        "before": when - ONE_DAY if when > rules.FIRST_DAY else None,
        "after": when + ONE_DAY if when < now else None,
    }
    # Even a past day's solution is withheld if that day had today's menu.
    if not hooks.is_withheld(view.bites, player_id):
        context["pattern"] = pattern_of(rules.day(when).course(len(view.courses)))
    begun = [course.finished for course in view.courses if course.match or when == now]
    if all(begun) and any(course.result in PLATES for course in view.courses):
        context["share"] = _line_to_share(request, view, streak)
    return render(request, "daily/day.html", context)


@guests_welcome
def serve(request: HttpRequest, player: Player | None, day: str, number: int) -> HttpResponse:
    if player and request.method == "POST":
        try:
            return redirect(play.serve(player_id=player.pk, number=number, day=_read(day)).match)
        except Conflict as error:
            messages.info(request, explain(error))
    return redirect("daily")


def at_home(request: HttpRequest) -> str:
    player_id = viewer_id(request)
    context = {"day": queries.day(today(), player_id), "streak": queries.streak(player_id)}
    return render_to_string("daily/_at_home.html", context)


def _read(day: str) -> date:
    try:
        return date.fromisoformat(day)
    except ValueError as error:
        raise Http404 from error


def _line_to_share(request: HttpRequest, view: queries.DayView, streak: int) -> str:
    plates = "".join(PLATES.get(course.result, "➖") for course in view.courses)
    flame = f" 🔥{streak}" if streak > 1 else ""
    link = links.for_others(request, reverse("daily"))
    return f"{_('Pizza of the day')} {view.date} {plates}{flame} {link}"


urlpatterns = [
    path("daily/", day_page, name="daily"),
    path("daily/<slug:day>/", day_page, name="day"),
    path("daily/<slug:day>/<int:number>/", serve, name="course"),
]
