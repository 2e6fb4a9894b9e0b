"""A member's page of the room. It sends them to each table, and shows their points in between."""

from functools import partial
from typing import Any
from zlib import crc32

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.database.snapshot import snapshot
from games.messages import explain
from games.models import Player
from games.queries import waiting
from games.rooms.models import Member, Room
from games.rooms.pages import projector, slides
from games.rooms.play import attendance, passes
from games.rooms.queries import figures, results, roster, tables
from games.rules.errors import Forbidden, Missing
from games.web.access import is_looking, page_says, player_required, viewer_id, wants_part

LEADERS = 5


def room_page(request: HttpRequest, key: str) -> HttpResponse:
    try:
        room, member = roster.enter(key, viewer_id(request))
    except (Forbidden, Missing) as error:
        return _turn_away(request, error)
    if member is None:
        return projector.draw(request, room)
    if is_looking(request):
        attendance.arrive(member, room.key, viewer_id(request) or 0)
    with snapshot():
        game = roster.game_of(member) or waiting.live_game(viewer_id(request))
        # A table that asks the way back here would load this page, and be sent on after all.
        if game and ("back" in request.GET or not page_says(request).stays):
            return redirect(reverse("match", args=[game], query={"since": 0, "line": key}))
        if "back" in request.GET:
            return redirect(room)
        context = _where_they_stand(room, member, is_playing=bool(game))
        if wants_part(request) and request.GET.get("state") == str(context["state"]):
            return HttpResponse(status=204)
        if context["latest"] and not context["latest"].active:
            context |= _own_figures(member)
    context["has_other_games"] = partial(roster.has_other_games, viewer_id(request) or 0)
    context["only_device"] = partial(member.is_held_only_by, viewer_id(request) or 0)
    template = "rooms/_waiting.html" if wants_part(request) else "rooms/member.html"
    return render(request, template, context)


@player_required
def leave(request: HttpRequest, player: Player, key: str) -> HttpResponse:
    if request.method != "POST":
        return redirect("room", key)
    own = roster.places_of(player.pk).filter(room__host__user__is_active=True)
    if member := own.filter(room__key=key).first():
        passes.leave(member, player_id=player.pk)
    return redirect("rooms")


def _turn_away(request: HttpRequest, error: Forbidden | Missing) -> HttpResponse:
    was_inside = isinstance(error, Forbidden) and wants_part(request)
    if was_inside and "hosting" in request.GET:
        return redirect_to_login(request.path)
    has_left = was_inside and request.user.is_authenticated and error.code == "not_your_room"
    messages.info(request, _("You are no longer in that room.") if has_left else explain(error))
    return redirect("rooms")


def _where_they_stand(room: Room, member: Member, *, is_playing: bool) -> dict[str, Any]:
    latest, points = tables.latest(room), dict(roster.points_by_round(member.pk))
    # While tables are playing, a rank would change with every one that ends.
    everyone = roster.standings(room) if latest and not latest.active else []
    ranked = [each for each in everyone if each.rounds]
    level = roster.all_level(ranked)
    own = next((each for each in ranked if each.pk == member.pk), None)
    leaders = [] if level else [each for each in ranked[:LEADERS] if each.points]
    shown = {
        "is_playing": is_playing,
        "points": sum(points.values()),
        "scored": points.get(latest.round.pk) if latest else None,
        "rank": own and own.rank,
        "members": len(ranked),
        "level": level,
        "finished": room.is_finished and not (latest and latest.active),
        "renamed": roster.is_newly_renamed(member),
        "leaders": tuple((each.rank, each.nickname, each.points, each is own) for each in leaders),
    }
    # A page sends back a checksum of what it shows, and is not drawn again if that still holds.
    also = (room.name, room.shown_at, member.nickname, member.personal_code)
    state = repr((shown, also, latest and (latest.round.number, latest.active))).encode()
    return shown | {"room": room, "member": member, "latest": latest, "state": crc32(state)}


def _own_figures(member: Member) -> dict[str, Any]:
    # The charts mark the ideal rates, so they wait until the host's debrief has shown those.
    has_habits = results.debriefed_cards.first(member.pk)
    habits = slides.habit_charts(figures.Figures(member.places.all())) if has_habits else []
    return {"rounds": results.of_member(member), "habits": habits}
