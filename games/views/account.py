"""The account pages that touch games: signing up and deleting."""

from datetime import timedelta

from django.contrib import messages
from django.contrib.auth import login, logout
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from accounts.forms import ConfirmPasswordForm, SignUpForm
from accounts.models import User
from accounts.passwords import check_password, remember_device
from accounts.throttle import SIGN_UPS, client_address
from games.models import Player
from games.play import players
from games.views.access import player_required


def sign_up(request: HttpRequest) -> HttpResponse:
    onward = request.POST.get("next") or request.GET.get("next", "")
    if not (onward.startswith("/") and url_has_allowed_host_and_scheme(onward, None)):
        onward = reverse("home")
    if request.user.is_authenticated:
        return redirect(onward)
    form = SignUpForm(request.POST if request.method == "POST" else None)
    user = _create(request, form) or _just_created(request)
    if user is None:
        return render(request, "accounts/signup.html", {"form": form, "next": onward})
    login(request, user)
    response = redirect(onward)
    remember_device(response, user)
    return response


def _create(request: HttpRequest, form: SignUpForm) -> User | None:
    if not form.is_valid():
        return None
    SIGN_UPS.spend(client_address(request))
    try:
        return players.join(form.save(commit=False)).user
    except IntegrityError:
        form.add_error("username", _("That name is taken."))
        return None


def _just_created(request: HttpRequest) -> User | None:
    """On a double click the browser drops the first answer, and with it the login."""
    name, password = request.POST.get("username", ""), request.POST.get("password1", "")
    new = User.objects.named(name).filter(date_joined__gt=timezone.now() - timedelta(minutes=1))
    return check_password(request, name, password) if name and new.exists() else None


@player_required
def delete(request: HttpRequest, player: Player) -> HttpResponse:
    form = ConfirmPasswordForm(request, request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    players.close_account(player_id=player.pk)
    logout(request)
    messages.success(request, _("Your account is deleted."))
    return redirect("home")
