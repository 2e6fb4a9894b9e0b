"""The pages for entering a room, by the code on the wall or by a personal code."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts import guests
from accounts.throttle import spend_write
from accounts.views import user_of
from games.messages import explain
from games.models import Player
from games.models.site_settings import site
from games.play.transaction import writing
from games.rooms.models import Member, Room
from games.rooms.pages.forms import CodeForm, JoinForm, PersonalCodeForm, RoomNameForm
from games.rooms.play import members, passes, rooms
from games.rooms.play.codes import PERSONAL_LENGTH, looks_personal
from games.rooms.queries import codes, roster
from games.rules.errors import GameError, Missing
from games.web.access import player_required, viewer
from games.web.repeats import Sent
from games.web.walking_in import become_guest


def rooms_page(request: HttpRequest) -> HttpResponse:
    form = CodeForm.of(request)
    if form.is_valid():
        typed = form.cleaned_data["code"]
        with form.refusals_at(wrong="code"):
            if len(codes.read(typed)) == PERSONAL_LENGTH:
                return _use_code(request, codes.member(request, typed))
            return redirect(codes.room(request, typed).entrance)
    return _rooms_page(request, form, RoomNameForm(initial=request.GET.dict()))


@player_required
def open_room(request: HttpRequest, player: Player) -> HttpResponse:
    form = RoomNameForm.of(request)
    if form.is_valid():
        with form.refusals_at(room="name"):
            opening = partial(rooms.open_room, player_id=player.pk, **form.cleaned_data)
            return redirect(Sent.by_player(request).once(player.rooms.all(), opening))
    return _rooms_page(request, CodeForm(), form)


def entrance(request: HttpRequest, code: str) -> HttpResponseBase:
    player = viewer(request)
    # Whoever belongs there is guessing nothing, and so cannot be throttled out of it.
    own = roster.of_player(player.pk).filter(code=codes.read(code)).first() if player else None
    personal = _personal_code_in(request)
    with_slip = personal is not None or "personal" in request.GET
    if own and not with_slip:
        place = roster.places_of(player.pk).filter(room=own).first() if player else None
        # Another tab may have joined since this one was drawn. A second tap sends the same name.
        if place and request.POST.get("nickname", place.nickname).strip() != place.nickname:
            told = _("This device is already in the room as %(name)s.")
            messages.info(request, told % {"name": place.nickname})
        return redirect(own)
    try:
        room = own or codes.room(request, code)
    except Missing as error:
        form = CodeForm({"code": code[:20]})
        form.add_error("code", explain(error))
        return _rooms_page(request, form, RoomNameForm(), status=404)

    if "known" in request.POST and player is None:
        messages.info(request, _("This device was logged out, so nobody has joined yet."))
        return redirect(room.entrance)
    posted = request.POST if request.method == "POST" else None
    own_name = str(player) if player and not player.is_guest else ""
    joining = JoinForm(None if with_slip else posted, initial={"nickname": own_name})
    returning = PersonalCodeForm(
        None if personal is None else {"personal": personal}, initial=request.GET.dict()
    )
    if joining.is_valid() and _join(request, room, joining):
        return redirect(room)
    if returning.is_valid():
        with returning.refusals_at(wrong="personal"):
            typed = returning.cleaned_data["personal"]
            return _use_code(request, codes.member(request, typed, room))
    context = {"room": room, "joining": joining, "returning": returning, "with_slip": with_slip}
    return render(request, "rooms/entrance.html", context | _this_device(player))


def _this_device(player: Player | None) -> dict[str, object]:
    if player is None:
        return {}
    # The classmates of a guest know them by the nickname of their last room.
    places = roster.places_of(player.pk).order_by("passes__seen_at")
    last = places.last() if player.is_guest else None
    return {"who": last or player, "has_other_games": roster.has_other_games(player.pk)}


def _personal_code_in(request: HttpRequest) -> str | None:
    """Finds a personal code, even one typed as a nickname, which must not end up on the wall."""
    nickname = request.POST.get("nickname", "")
    return nickname if looks_personal(codes.read(nickname)) else request.POST.get("personal")


def _join(request: HttpRequest, room: Room, form: JoinForm) -> bool:
    try:
        _as_someone(request, partial(members.join, room, nickname=form.cleaned_data["nickname"]))
    except GameError as error:
        form.add_error(None if error.code.startswith("room") else "nickname", explain(error))
        if error.code == "nickname_taken":
            tip = _("If that is you, use your personal code. If not, add a letter of your surname.")
            form.add_error("nickname", tip)
    return not form.errors


def _use_code(request: HttpRequest, member: Member) -> HttpResponse:
    def use(player_id: int) -> None:
        with writing():
            if passes.use_code(member, player_id=player_id):
                guests.keep_login(request, user_of(request))

    _as_someone(request, use, returning=member.seen_at is not None)
    return redirect(member.room)


def _as_someone(
    request: HttpRequest, write: Callable[..., object], returning: bool = False
) -> None:
    """Calls `write` for whoever is logged in, or else for a new guest."""
    if player := viewer(request):
        spend_write(player.user_id or 0)
        write(player_id=player.pk)
    else:
        become_guest(request, then=write, returning=returning)


def _rooms_page(
    request: HttpRequest, by_code: CodeForm, opening: RoomNameForm, status: int = 200
) -> HttpResponse:
    player = viewer(request)
    context = {
        "by_code": by_code,
        "opening": opening,
        "player": player,
        "may_host": player and site().lets_host(user_of(request)),
        "own": list(roster.of_player(player.pk)) if player else [],
    }
    return render(request, "rooms/rooms.html", context | _this_device(player), status=status)
