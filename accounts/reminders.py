"""Asking for the daily reminder, and the way out of it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.signing import BadSignature, Signer
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.views import user_of

_SALT = "no-reminders"


def way_out(user: User) -> str:
    return reverse("stop_reminders", args=[Signer(salt=_SALT).sign(str(user.pk))])


@login_required
def choose(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        language = get_language() if request.POST.get("remind") == "yes" else ""
        User.objects.filter(pk=user_of(request).pk).update(reminder_language=language)
    return redirect("settings")


def stop(request: HttpRequest, signed: str) -> HttpResponse:
    """One click, with no login. It can do nothing but this."""
    try:
        User.objects.filter(pk=Signer(salt=_SALT).unsign(signed)).update(reminder_language="")
    except BadSignature as error:
        raise Http404 from error
    messages.success(request, _("You will get no more reminders."))
    return redirect("home")
