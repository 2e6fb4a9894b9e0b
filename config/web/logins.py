"""Django's sessions and logins, with the two queries behind each request prepared."""

from copy import deepcopy
from datetime import datetime
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.auth import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import DateTimeField, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.functional import SimpleLazyObject

from accounts.login_links import BY_LINK
from accounts.models import User
from games.database import raw
from games.database.prepared import prepared
from games.models import Player

_SHARED_COMPUTER_SECONDS = 8 * 3600
# Times are slow to read, and are fetched by the few pages that show them.
_OF_USER, _OF_PLAYER = (
    [field.attname for field in model._meta.fields if not isinstance(field, DateTimeField)]
    for model in (User, Player)
)


# The name of the class is part of the signature on every stored session.
class SessionStore(db.SessionStore):
    def _validate_session_key(self, key: str | None) -> bool:
        # A cookie can spell a null character, which PostgreSQL cannot even compare.
        return key is not None and len(key) >= 8 and key.isascii() and key.isalnum()

    def get_session_cookie_age(self) -> int:
        # A browser that restores its tabs restores their cookies too.
        brief = self.get_expire_at_browser_close()
        return _SHARED_COMPUTER_SECONDS if brief else super().get_session_cookie_age()

    def load(self) -> dict[str, Any]:
        stored = _session_data(self.session_key, timezone.now())
        return deepcopy(_decoded(stored[0], settings.SECRET_KEY)) if stored else super().load()


class AuthenticationMiddleware(middleware.AuthenticationMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        request.user = SimpleLazyObject(lambda: _user(request))  # type: ignore[assignment]


def _user(request: HttpRequest) -> Any:
    """Finds the player too. Anything but a plainly valid login is left to Django."""
    user_id = request.session.get(auth.SESSION_KEY)
    for row in _active_account(int(user_id)) if user_id else []:
        user = raw.stored(User, _OF_USER, row[: len(_OF_USER)])
        if user.has_powers and request.session.get(BY_LINK):
            request.session.flush()
            break
        signed = request.session.get(auth.HASH_SESSION_KEY, "")
        if constant_time_compare(signed, _signature(user.password, settings.SECRET_KEY)):
            player = raw.stored(Player, _OF_PLAYER, row[len(_OF_USER) :])
            player.user, vars(request)["player"] = user, player
            return user
    return auth.get_user(request)


# Each request reads its session and its password anew. Only the hashing of the same text is spared.
@lru_cache(maxsize=4096)
def _decoded(stored: str, secret_key: str) -> dict[str, Any]:
    return SessionStore().decode(stored)


@lru_cache(maxsize=4096)
def _signature(password: str, secret_key: str) -> str:
    return User(password=password).get_session_auth_hash()


@prepared
def _session_data(key: str | None, now: datetime) -> QuerySet[Session, str]:
    current = Session.objects.filter(session_key=key, expire_date__gt=now)
    return current.values_list("session_data", flat=True)


@prepared
def _active_account(user_id: int) -> QuerySet[Player, Any]:
    players = Player.objects.filter(user=user_id, user__is_active=True)
    return players.values_list(*(f"user__{name}" for name in _OF_USER), *_OF_PLAYER)
