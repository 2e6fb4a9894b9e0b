"""The views that turn the daily reminder email on and off."""

from django.contrib.auth.decorators import login_required
from django.core.signing import BadSignature, Signer
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.csrf import csrf_exempt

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


@csrf_exempt
def stop(request: HttpRequest, signed: str) -> HttpResponse:
    """Stops reminders without a login. It acts only on a POST, since mail scanners open links."""
    try:
        user_id = Signer(salt=_SALT).unsign(signed)
    except BadSignature as error:
        raise Http404 from error
    if request.method == "POST":
        User.objects.filter(pk=user_id).update(reminder_language="")
    # RFC 8058 allows no redirect.
    return render(request, "accounts/stop_reminders.html", {"done": request.method == "POST"})
