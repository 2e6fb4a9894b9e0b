"""On a double click the browser drops the first answer to a sign-up, and with it the login.

The second click may have the account only if it comes from the same browser. A classmate with the
same name and the class's password may not. A browser is known by its CSRF cookie.
"""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import Attempt
from accounts.names import name_key


def remember(request: HttpRequest, name: str) -> None:
    if settings.CSRF_COOKIE_NAME in request.COOKIES:
        ends = timezone.now() + timedelta(minutes=1)
        Attempt.objects.create(key=_key(request, name), expires_at=ends)


def is_second_click(request: HttpRequest, name: str) -> bool:
    return Attempt.objects.filter(key=_key(request, name), expires_at__gt=timezone.now()).exists()


def _key(request: HttpRequest, name: str) -> str:
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    return salted_hmac(
        "double-click", f"{browser} {name_key(name)}", algorithm="sha256"
    ).hexdigest()
