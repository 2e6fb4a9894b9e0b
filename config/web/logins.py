"""Django's sessions and logins, with the two queries behind each request prepared."""

from datetime import datetime
from typing import Any

from django.contrib import auth
from django.contrib.auth import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.functional import SimpleLazyObject

from accounts.login_links import BY_LINK
from games.database.prepared import prepared
from games.models import Player

_SHARED_COMPUTER_SECONDS = 8 * 3600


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
        stored = _session_data.first(self.session_key, timezone.now())
        return self.decode(stored) if stored else super().load()


class AuthenticationMiddleware(middleware.AuthenticationMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        request.user = SimpleLazyObject(lambda: _user(request))  # type: ignore[assignment]


def _user(request: HttpRequest) -> Any:
    """Finds the player too. Anything but a plainly valid login is left to Django."""
    user_id = request.session.get(auth.SESSION_KEY)
    if user_id and (player := _active_player.first(int(user_id))) and (user := player.user):
        signed = request.session.get(auth.HASH_SESSION_KEY, "")
        if user.has_powers and request.session.get(BY_LINK):
            request.session.flush()
        elif constant_time_compare(signed, user.get_session_auth_hash()):
            user.player = player
            return user
    return auth.get_user(request)


@prepared
def _session_data(key: str | None, now: datetime) -> QuerySet[Session, str]:
    current = Session.objects.filter(session_key=key, expire_date__gt=now)
    return current.values_list("session_data", flat=True)


@prepared
def _active_player(user_id: int) -> QuerySet[Player]:
    return Player.objects.filter(user=user_id, user__is_active=True).select_related("user")
