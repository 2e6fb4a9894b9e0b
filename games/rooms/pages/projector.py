"""The page on the wall, and what the host does from it."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from itertools import groupby
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone

from games.database.snapshot import snapshot
from games.models import Contest
from games.rooms.models import SAME_LESSON, Room
from games.rooms.pages import slides
from games.rooms.pages.forms import RoundForm
from games.rooms.pages.managing import for_the_host
from games.rooms.play import rooms, rounds
from games.rooms.queries import roster, tables
from games.rules import menus
from games.rules.errors import Invalid
from games.web import links
from games.web.access import number_in, refusal_shown, wants_part

# Each size of type, by its CSS class, with the most names that fit on the wall in it.
SIZES = {"few": 12, "some": 32, "many": 40, "crowd": 96}
MOST_STANDINGS = 40
MOST_ON_A_STEP = 10
MOST_LEFT_OUT = 8


def draw(request: HttpRequest, room: Room) -> HttpResponse:
    with snapshot():
        latest, everyone = tables.latest(room), roster.standings(room)
        link = links.for_others(request, room.entrance)
        context = {
            "room": room,
            "latest": latest,
            "link": link,
            "is_local": links.is_local(link),
            "address": link.partition("://")[2].removesuffix(room.code),
            "here": sum(member.present for member in everyone),
            "members": len(everyone),
            "next_number": latest.round.number + 1 if latest else 1,
            "bites": latest and menus.from_text(latest.round.menu),
            "debrief": latest and slides.first_of(latest.round.subject),
            "pizza_debrief": latest
            and partial(slides.first_of_pizza_after_cards, room, latest.round),
            **_scene(room, latest, everyone),
        }
        if context["scene"] in ("code", "standings"):
            left_out = roster.left_out(room, rounds.ready(room))
            context["left_out"] = left_out[:MOST_LEFT_OUT]
            context["more_left_out"] = len(left_out[MOST_LEFT_OUT:])
    if wants_part(request):
        return render(request, "rooms/_wall.html", context)
    last = latest.round if latest else None
    as_before = {
        "game": "menu" if last and last.menu else last and last.subject,
        "seconds_per_move": last.seconds_per_move if last else 30,
    }
    return render(request, "rooms/projector.html", context | {"form": RoundForm(initial=as_before)})


def _button(write: Callable[[QueryDict, Room], None]) -> Callable[..., HttpResponseBase]:
    """Makes the view for one of the host's buttons, which writes and then shows the projector."""

    @for_the_host
    def view(request: HttpRequest, room: Room) -> HttpResponse:
        if request.method == "POST":
            with nullcontext() if wants_part(request) else refusal_shown(request):
                write(request.POST, room)
        room.refresh_from_db()
        return draw(request, room) if wants_part(request) else redirect(room)

    return view


@_button
def start(sent: QueryDict, room: Room) -> None:
    form = RoundForm(sent)
    if not form.is_valid():
        raise Invalid("unknown_option")
    game = form.cleaned_data.pop("game")
    with_menu = room.rounds.exclude(menu="").order_by("number").last()
    own_menu = menus.from_text(with_menu.menu) if with_menu else True
    contest = Contest.DUEL if game == "cards" else Contest.PIZZA
    menu = own_menu if game == "menu" else game == "new_menu"
    rounds.start(room, contest=contest, menu=menu, **form.cleaned_data)


@_button
def end(sent: QueryDict, room: Room) -> None:
    rounds.end(room, min(number_in(sent, "number") or 0, 10_000))


@_button
def finish(sent: QueryDict, room: Room) -> None:
    rooms.finish(room)


@_button
def show(sent: QueryDict, room: Room) -> None:
    slide = sent.get("slide", "")
    if not (slide in ("code", "standings") or slides.rounds_behind(room, slide)):
        raise Invalid("unknown_option")
    rooms.show(room, slide, reveals=slides.revealed_by(slide))


def _scene(
    room: Room, latest: tables.Latest | None, everyone: list[roster.RankedMember]
) -> dict[str, Any]:
    if latest and latest.active:
        shown = tables.tables(latest.round)
        # Drawing a hundred tables takes as long as two of their moves.
        poll = 1 if len(shown) <= 40 else 2
        return {"scene": "tables", "tables": shown, "size": _size(2 * len(shown)), "poll": poll}
    last_sign = latest and (room.shown_at if room.slide else latest.round.created_at)
    if not last_sign or timezone.now() - last_sign > SAME_LESSON or room.slide == "code":
        names = sorted(everyone, key=lambda member: member.pk)
        return {"scene": "code", "names": names, "size": _size(len(names)), "poll": 2}
    if slide := slides.draw(room, room.slide):
        return {"scene": "debrief", "slide": slide, "poll": 10}
    ranked = [member for member in everyone if member.rounds]
    return {
        "scene": "standings",
        "podium": _podium(ranked),
        "scored": any(member.points for member in ranked),
        "standings": ranked[:MOST_STANDINGS],
        "unlisted": max(len(ranked) - MOST_STANDINGS, 0),
        "size": _size(min(len(ranked), MOST_STANDINGS)),
        "poll": 2,
    }


def _size(names: int) -> str:
    return next((size for size, most in SIZES.items() if names <= most), "throng")


def _podium(ranked: list[roster.RankedMember]) -> list[dict[str, Any]]:
    """Groups the top three ranks into steps, which equals share. It is empty if all are level."""
    if roster.all_level(ranked):
        return []
    placed = (member for member in ranked if member.rank <= 3 and member.points)
    steps = (list(equals) for _rank, equals in groupby(placed, lambda member: member.rank))
    return [
        {"first": step[0], "shown": step[:MOST_ON_A_STEP], "more": len(step[MOST_ON_A_STEP:])}
        for step in steps
    ]
