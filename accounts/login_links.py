"""A link from staff that logs a player in. It works once, since it signs the last login's time."""

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User

# Marks a login by link. It ends if its player becomes staff, as the link's maker may have used it.
BY_LINK = "by_link"
# Marks a login by link that may set a password, once, without giving the old one.
MAY_SET_PASSWORD = "may_set_password"


class ResetTokens(PasswordResetTokenGenerator):
    """Makes password reset tokens that stop working for good when a user's logins are ended.

    For a user whose logins have never been ended, they are the same as Django's.
    """

    def _make_hash_value(self, user: User, timestamp: int) -> str:
        return f"{super()._make_hash_value(user, timestamp)}{user.lockouts or ''}"


class _Tokens(ResetTokens):
    key_salt = "login-link"

    def _make_hash_value(self, user: User, timestamp: int) -> str:
        # Django drops the microseconds, which would allow a second use within a second.
        return f"{super()._make_hash_value(user, timestamp)}{user.last_login}"


def path_for(user: User) -> str:
    return reverse("login_link", args=[user.pk, _Tokens().make_token(user)])


def use(request: HttpRequest, user_id: int, token: str) -> HttpResponse:
    """Logs the player in, but only on a POST, since messengers open links to preview them."""
    user = User.objects.filter(pk=user_id, is_active=True).first()
    # Staff cannot log in by link, and the player may have become staff since it was made.
    if user is None or user.has_powers or not _Tokens().check_token(user, token):
        if request.user.pk != user_id:
            messages.error(request, _("That link was already used, or has expired."))
        return redirect("home")
    if request.method != "POST":
        return render(request, "accounts/login_link.html", {"name": str(user)})
    login(request, user)
    request.session[BY_LINK] = True
    if user.is_guest:
        return redirect("home")
    messages.success(
        request, _("You are logged in. If you forgot your password, choose a new one.")
    )
    request.session[MAY_SET_PASSWORD] = True
    return redirect("password_change")
