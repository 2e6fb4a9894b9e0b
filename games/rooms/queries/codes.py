"""Finding a room or a member by a code. This is where guessing is throttled."""

import unicodedata
from datetime import timedelta
from typing import TypeVar

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.throttle import Limit, client_address
from games.rooms.models import Member, Room
from games.rules.errors import Missing

T = TypeVar("T", Room, Member)

# One bored pupil reaches the browser's limit long before the class reaches its shared address's.
FROM_ONE_BROWSER = Limit("room-code-browser", 20, timedelta(minutes=10))
FROM_ONE_ADDRESS = Limit("room-code", 400, timedelta(minutes=10))


def read(typed: str) -> str:
    """Extracts a code typed in any case, with stray spaces or dashes, or as the whole address."""
    last = unicodedata.normalize("NFKC", typed[:200]).strip().rstrip("/").rpartition("/")[2]
    return "".join(c for c in last.upper() if c.isalnum())


def room(request: HttpRequest, typed: str) -> Room:
    found = Room.objects.filter(code=read(typed), host__user__is_active=True)
    return _guess(request, typed, found, "wrong_room_code")


def member(request: HttpRequest, typed: str, within: Room | None = None) -> Member:
    members = within.members if within else Member.objects
    found = members.filter(personal_code=read(typed), room__host__user__is_active=True)
    return _guess(request, typed, found.select_related("room"), "wrong_personal_code")


def _guess(request: HttpRequest, typed: str, matching: QuerySet[T], refusal: str) -> T:
    """Returns the row that a typed code matches. A wrong code counts against the limits."""
    if any("HANGUL" in unicodedata.name(letter, "") for letter in read(typed)):
        raise Missing("wrong_keyboard")
    limits = [(FROM_ONE_ADDRESS, client_address(request))]
    if browser := request.COOKIES.get(settings.CSRF_COOKIE_NAME):
        limits.append((FROM_ONE_BROWSER, browser))
    # Past the limit a right code is refused too, or a guesser could still tell that it is right.
    for limit, who in limits:
        limit.check(who)
    if found := matching.first():
        return found
    for limit, who in limits:
        limit.spend(who)
    raise Missing(refusal)
