"""The host's own pages, which are not for the wall: members, slips, settings and results."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.messages import MESSAGES
from games.models import Player
from games.rooms.models import Room
from games.rooms.pages import class_list
from games.rooms.pages.forms import RenameForm, RoomNameForm
from games.rooms.play import members, passes, rooms
from games.rooms.queries import results, roster
from games.web import attachments, links
from games.web.access import player_required


def for_the_host(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    @player_required
    def wrapper(request: HttpRequest, player: Player, /, key: str, **more: Any) -> HttpResponseBase:
        return view(request, roster.hosted(key, player.pk), **more)

    return wrapper


@for_the_host
def members_page(request: HttpRequest, room: Room) -> HttpResponse:
    if "locked" in request.POST:
        rooms.change(room, locked=request.POST["locked"] == "yes")
        return redirect("members", room.key)
    if (adding := class_list.step(request, room)) is None:
        return redirect("members", room.key)
    present = {member.pk for member in roster.standings(room) if member.present}
    rows = [(member, member.pk in present) for member in roster.with_codes(room)]
    return render(request, "rooms/members.html", {"room": room, "rows": rows} | adding)


@for_the_host
def member_page(request: HttpRequest, room: Room, member: str) -> HttpResponse:
    if "remove" in request.POST:
        members.remove(room, member)
        messages.success(request, _("The member is removed. Lock the room to keep them out."))
        return redirect("members", room.key)
    found = next((each for each in roster.with_codes(room) if each.key == member), None)
    if found is None:
        messages.info(request, MESSAGES["no_such_member"])
        return redirect("members", room.key)
    if "lost" in request.POST:
        passes.replace_code(room, member, lost=request.POST["lost"])
        messages.success(request, _("The old code no longer works. The new one is below."))
        return redirect("member", room.key, member)
    form = RenameForm.of(request, nickname=found.nickname)
    if form.is_valid():
        with form.refusals_at(nickname="nickname"):
            members.rename(room, member, form.cleaned_data["nickname"])
            return redirect("members", room.key)
    return render(request, "rooms/one_member.html", {"room": room, "member": found, "form": form})


@for_the_host
def slips(request: HttpRequest, room: Room) -> HttpResponse:
    link, only = links.for_others(request, room.entrance), request.GET.get("member")
    shown = [
        (member, f"{link}?personal={member.personal_code}")
        for member in roster.with_codes(room)
        if not member.has_account and only in (None, member.key)
    ]
    context = {
        "room": room,
        "slips": shown,
        "has_unused": any(member.seen_at is None for member, _link in shown),
        "address": link.partition("://")[2],
        "is_local": links.is_local(link),
    }
    return render(request, "rooms/slips.html", context)


@for_the_host
def settings_page(request: HttpRequest, room: Room) -> HttpResponse:
    if "delete" in request.POST:
        rooms.delete(room)
        messages.success(request, _("The room is deleted, and its nicknames with it."))
        return redirect("rooms")
    form = RoomNameForm.of(request, name=room.name)
    if form.is_valid():
        with form.refusals_at(room="name"):
            rooms.change(room, name=rooms.checked_name(form.cleaned_data["name"]))
            return redirect("room_settings", room.key)
    return render(request, "rooms/settings.html", {"room": room, "form": form})


@for_the_host
def results_page(request: HttpRequest, room: Room) -> HttpResponse:
    newest_first = Paginator(room.rounds.order_by("-number"), results.ROUNDS_SHOWN)
    page = newest_first.get_page(request.GET.get("page"))
    table = results.of_rounds(room, list(page))
    return render(request, "rooms/results.html", {"room": room, "results": table, "page": page})


@for_the_host
def results_csv(request: HttpRequest, room: Room) -> HttpResponseBase:
    table = results.of_rounds(room, list(room.rounds.order_by("number")))
    return attachments.as_csv(f"results-{room.code}", table.header(), table.lines())
