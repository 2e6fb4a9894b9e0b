"""The one place where a password is checked, and where guessing is throttled.

Guesses are counted for a name and an address together, so a stranger elsewhere locks out only
themselves. A classmate shares the owner's address, so a browser that has logged in before
carries a signed cookie and is counted on its own.
"""

import secrets

from django.conf import settings
from django.contrib.auth import authenticate
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from accounts.models import User
from accounts.names import name_key
from accounts.throttle import GUESSES_AT_ANY_NAME, GUESSES_AT_ONE_NAME, client_address

LONGEST_PASSWORD = 200
_DEVICE_COOKIE = "device"
_DEVICE_SECONDS = 365 * 24 * 3600


def check_password(request: HttpRequest, name: str, password: str) -> User | None:
    address = client_address(request)
    device = request.get_signed_cookie(_DEVICE_COOKIE, "", _salt(name), _DEVICE_SECONDS)
    guesser = f"{name_key(name)} {device or address}"
    # One transaction, so that a try which either limit refuses counts towards neither.
    with transaction.atomic():
        broad_guess = None if device else GUESSES_AT_ANY_NAME.spend(address)
        GUESSES_AT_ONE_NAME.spend(guesser)
    user = authenticate(request, username=name, password=password)
    if user:
        GUESSES_AT_ONE_NAME.forgive(guesser)
        if broad_guess:
            broad_guess.delete()
    return user


def remember_device(response: HttpResponse, user: User) -> None:
    device = secrets.token_urlsafe(12)
    set_secret_cookie(response, _DEVICE_COOKIE, device, _salt(user.username), _DEVICE_SECONDS)


def set_secret_cookie(
    response: HttpResponse, name: str, value: str, salt: str, seconds: int
) -> None:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_signed_cookie(
        name, value, salt, max_age=seconds, httponly=True, samesite="Lax", secure=secure
    )


def _salt(name: str) -> str:
    return salted_hmac(_DEVICE_COOKIE, name_key(name)).hexdigest()
