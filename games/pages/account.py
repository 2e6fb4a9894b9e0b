"""The account pages that touch games: signing up and deleting."""

from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth import login, logout
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts.forms import ConfirmPasswordForm, SignUpForm
from accounts.models import User
from accounts.names import name_key
from accounts.passwords import check_password, remember_device
from accounts.throttle import SIGN_UPS, Limit, client_address
from accounts.views import user_of
from games.messages import explain
from games.models import Player
from games.models.site_settings import SiteSettings, site
from games.play import players
from games.play.transaction import writing
from games.rules.errors import Conflict
from games.web import access
from games.web.access import player_required, viewer
from games.web.repeats import Sent

WRONG_CODES = Limit("sign-up-code", 100, timedelta(minutes=10))


class SiteSignUpForm(SignUpForm):
    """The sign-up form, which also asks for the site's sign-up code if one is required."""

    def __init__(self, request: HttpRequest, *args: Any) -> None:
        super().__init__(*args)
        self.request = request
        if site().sign_up == SiteSettings.SignUp.BY_CODE:
            self.fields["code"] = forms.CharField(
                label=_("Sign-up code"),
                max_length=100,
                help_text=_("The site's host gives it out."),
            )

    def clean_code(self) -> str:
        code, address = str(self.cleaned_data["code"]), client_address(self.request)
        WRONG_CODES.check(address)
        if not constant_time_compare(name_key(code), name_key(site().sign_up_code)):
            WRONG_CODES.spend(address)
            raise forms.ValidationError(_("That is not this site's code."))
        return code


def sign_up(request: HttpRequest) -> HttpResponse:
    onward = access.onward(request, "home")
    guest = viewer(request)
    if guest and not guest.is_guest:
        return redirect(onward)
    if site().sign_up == SiteSettings.SignUp.CLOSED:
        return render(request, "accounts/closed.html", {"next": onward}, status=403)
    form = SiteSignUpForm(request, request.POST if request.method == "POST" else None)
    if guest:
        form.initial["username"] = user_of(request).nickname.replace(" ", "_")
    user = _create(request, form, guest) or _just_created(request)
    if user is None:
        return render(request, "accounts/signup.html", {"form": form, "next": onward})
    if guest:
        messages.success(request, _("Your games are kept. You can now log in on any device."))
    login(request, user)
    request.session.set_expiry(None)
    response = redirect(onward)
    remember_device(response, user)
    return response


def _create(request: HttpRequest, form: SignUpForm, guest: Player | None) -> User | None:
    if not form.is_valid():
        return None
    SIGN_UPS.spend(client_address(request))
    # Hashing comes before the transaction, which would hold up every move.
    user: User = form.save(commit=False)
    try:
        with writing():
            if guest:
                user = players.keep_guest(player_id=guest.pk, account=user)
            else:
                players.join(user)
            _signing_up(request).remember(user)
        return user
    except IntegrityError:
        form.add_error("username", _("That name is taken."))
    except Conflict as error:
        form.add_error(None, explain(error))
    return None


def _signing_up(request: HttpRequest) -> Sent:
    name = name_key(request.POST.get("username", ""))
    return Sent.by_browser(request, name, timedelta(minutes=1))


def _just_created(request: HttpRequest) -> User | None:
    """Returns the account that this browser has just made, if it sent the form twice."""
    name, password = request.POST.get("username", ""), request.POST.get("password1", "")
    # It goes by the browser, so a classmate with the same name and password is not logged in.
    again = name and _signing_up(request).earlier(User.objects.all())
    return check_password(request, name, password) if again else None


@player_required
def delete(request: HttpRequest, player: Player) -> HttpResponse:
    sent = request.POST if request.method == "POST" else None
    form = forms.Form(sent) if player.is_guest else ConfirmPasswordForm(request, sent)
    last_admin = user_of(request).is_last_superuser()
    if last_admin:
        label = _("I understand that nobody will be left to manage accounts.")
        form.fields["understood"] = forms.BooleanField(label=label)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form, "last_admin": last_admin})
    players.close_account(player_id=player.pk)
    logout(request)
    forgotten, deleted = _("This browser has forgotten your games."), _("Your account is deleted.")
    messages.success(request, forgotten if player.is_guest else deleted)
    return redirect("home")
