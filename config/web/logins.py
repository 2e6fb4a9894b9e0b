"""Django's sessions and logins, with the two queries behind each request prepared."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.auth import middleware
from django.contrib.sessions import middleware as sessions_middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.functional import SimpleLazyObject

from accounts import guests
from accounts.login_links import BY_LINK
from games.database.prepared import prepared
from games.models import Player

_SHARED_COMPUTER_SECONDS = 8 * 3600
_A_GUESTS_SECONDS = guests.LOGIN_LASTS.total_seconds()
_LOGIN_LASTS, _RENEWED_AFTER = timedelta(seconds=settings.SESSION_COOKIE_AGE), timedelta(days=1)
_COOKIE = settings.SESSION_COOKIE_NAME


# The name of the class is part of the signature on every stored session.
class SessionStore(db.SessionStore):
    # The keys in other ports' cookies. One may be this site's, from before its port changed.
    other_keys: Sequence[str] = ()
    # The cookie names a login that has expired and is still stored. The clock may be wrong.
    has_expired = False

    def _validate_session_key(self, key: str | None) -> bool:
        # A cookie can spell a null character, which PostgreSQL cannot even compare.
        return key is not None and len(key) >= 8 and key.isascii() and key.isalnum()

    def get_session_cookie_age(self) -> int:
        # A browser that restores its tabs restores their cookies too.
        brief = self.get_expire_at_browser_close()
        return _SHARED_COMPUTER_SECONDS if brief else super().get_session_cookie_age()

    def load(self) -> dict[str, Any]:
        now = timezone.now()
        for key in filter(self._validate_session_key, [self.session_key, *self.other_keys]):
            if not (stored := _session.first(key)):
                continue
            data = self.decode(stored.session_data)
            # A guest has no other way back in, so their login counts for as long as it is stored.
            if stored.expire_date <= now and data.get("_session_expiry") != _A_GUESTS_SECONDS:
                self.has_expired = True
            else:
                self._session_key = key
                # Saving it moves its cookie to this port's name, and its expiry on from today.
                is_old = stored.expire_date + _RENEWED_AFTER < now + _LOGIN_LASTS
                is_brief = data.get("_session_expiry") == 0
                self.modified |= key in self.other_keys or (is_old and not is_brief)
                return data
        self._session_key = None
        return {}


class SessionMiddleware(sessions_middleware.SessionMiddleware):
    """Names the login's cookie after the port, since a host's ports all share their cookies."""

    def process_request(self, request: HttpRequest) -> None:
        cookies = request.COOKIES
        own = cookies.get(_cookie_name(request))
        others = [key for name, key in cookies.items() if name.startswith(_COOKIE) and key != own]
        store = request.session = SessionStore(own or next(iter(others), None))
        store.other_keys = others[:5]
        # Django deletes the cookie of an empty session if it finds one under its own name.
        cookies.pop(_COOKIE, None)
        if own:
            cookies[_COOKIE] = own

    def process_response(self, request: HttpRequest, response: Any) -> Any:
        if getattr(getattr(request, "session", None), "has_expired", False):
            request.COOKIES.pop(_COOKIE, None)
        # A page can be read although its login could not be renewed, as on a full disk.
        with suppress(*[SessionInterrupted] * (request.method == "GET")):
            super().process_response(request, response)
        if cookie := response.cookies.pop(_COOKIE, None):
            cookie.set(_cookie_name(request), cookie.value, cookie.coded_value)
            response.cookies[cookie.key] = cookie
        return response


def _cookie_name(request: HttpRequest) -> str:
    _domain, port = split_domain_port(request.META.get("HTTP_HOST", ""))
    return f"{_COOKIE}-{port}" if port else _COOKIE


class AuthenticationMiddleware(middleware.AuthenticationMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        request.user = SimpleLazyObject(lambda: _user(request))  # type: ignore[assignment]


def _user(request: HttpRequest) -> Any:
    """Loads the user and their player in one query. Any doubtful login is left to Django."""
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
def _session(key: str | None) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key)


@prepared
def _active_player(user_id: int) -> QuerySet[Player]:
    return Player.objects.filter(user=user_id, user__is_active=True).select_related("user")
