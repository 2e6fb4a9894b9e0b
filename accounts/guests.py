"""A guest is a login without a name or a password, which lives in one browser."""

import re
import secrets
from datetime import datetime, timedelta

from django import forms
from django.contrib.auth import HASH_SESSION_KEY
from django.contrib.auth.decorators import user_passes_test
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import lookalikes
from accounts.models import User
from accounts.names import bare_text, is_email_address, visible_text

# A login lasts this long from the last visit. Browsers keep a cookie for 400 days at most.
LOGIN_LASTS = timedelta(days=366)
LONGEST_NICKNAME = 20
# A visit is noted once in this time, so that reading a page is seldom a write.
_VISIT = timedelta(hours=1)


class NicknameForm(forms.Form):
    nickname = forms.CharField(label=_("Your nickname"), max_length=LONGEST_NICKNAME)

    def clean_nickname(self) -> str:
        return checked_nickname(self.cleaned_data["nickname"])


def checked_nickname(typed: str) -> str:
    nickname: str = User.normalize_username(visible_text(typed))
    if not any(c.isalnum() for c in nickname):
        raise forms.ValidationError(_("A name needs at least one letter or digit."))
    # Emoji are not checked, since they are added faster than Python learns of them.
    if not re.sub("[\U0001f000-\U0001faff]", "", bare_text(nickname)).isprintable():
        raise forms.ValidationError(_("That name has a character that cannot be shown."))
    if is_email_address(nickname):
        raise forms.ValidationError(
            _("Others will see this name, so it cannot be an email address.")
        )
    lookalikes.check_new(nickname)
    return nickname


def new(nickname: str = "") -> User:
    name = f"guest {secrets.token_hex(10)}"
    guest = User(username=name, is_guest=True, nickname=nickname, last_login=timezone.now())
    guest.set_unusable_password()
    return guest


def note_visit(request: HttpRequest, guest: User) -> None:
    now = timezone.now()
    if now.timestamp() - request.session.get("visited", 0) > _VISIT.total_seconds():
        request.session["visited"] = now.timestamp()
        request.session.set_expiry(int(LOGIN_LASTS.total_seconds()))
        User.objects.filter(pk=guest.pk).update(last_login=now)


def keep_login(request: HttpRequest, user: User) -> None:
    """Keeps this browser logged in. Call it in the transaction that ended the user's logins.

    Django's own helper would change the cookie, and lock out a guest who never got the response.
    """
    user.refresh_from_db(fields=["lockouts"])
    request.session[HASH_SESSION_KEY] = user.get_session_auth_hash()
    request.session.save()


def unreachable(by: datetime) -> QuerySet[User]:
    """Finds the guests who have no API token, and whose last login had expired by then."""
    ran_out = by - LOGIN_LASTS - _VISIT
    return User.objects.filter(is_guest=True, last_login__lt=ran_out, tokens=None)


# Decorates a view that needs an account, so that it sends a guest to the sign-up page.
not_for_guests = user_passes_test(
    lambda user: not getattr(user, "is_guest", False), "signup", redirect_field_name=None
)
