"""Logging in and account settings. Signing up and deleting an account are in `games`."""

from typing import Any, cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_required
from django.contrib.messages.views import SuccessMessageMixin
from django.core.exceptions import NON_FIELD_ERRORS, PermissionDenied
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts import tokens
from accounts.forms import EmailForm, LoginForm, NewPasswordForm, PasswordChangeForm, ResetForm
from accounts.login_links import BY_LINK, MAY_SET_PASSWORD, ResetTokens
from accounts.models import User
from accounts.passwords import remember_device, set_secret_cookie
from accounts.throttle import RESET_MAILS, client_address, spend_write

_NEW_TOKEN, _NEW_TOKEN_SECONDS = "new_token", 120


def user_of(request: HttpRequest) -> User:
    """Returns the request's user, typed as a `User`. Use it in views that require a login."""
    return cast(User, request.user)


class LoginView(auth_views.LoginView):
    form_class = LoginForm
    template_name = "accounts/login.html"

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        self.request.session.pop(BY_LINK, None)
        self.request.session.pop(MAY_SET_PASSWORD, None)
        shared = form.cleaned_data["shared"]
        self.request.session.set_expiry(0 if shared else None)
        if not shared:
            remember_device(response, form.get_user())
        return response

    def form_invalid(self, form: Any) -> HttpResponse:
        response = super().form_invalid(form)
        if form.has_error(NON_FIELD_ERRORS, "throttled"):
            response.status_code = 429
        return response


def admin_login(request: HttpRequest) -> HttpResponse:
    """Logs staff in with the same throttled form as everyone else."""
    if request.method == "GET" and request.user.is_authenticated and not request.user.is_staff:
        raise PermissionDenied
    return cast(HttpResponse, LoginView.as_view(next_page="admin:index")(request))


class PasswordChangeView(SuccessMessageMixin, auth_views.PasswordChangeView):  # type: ignore[type-arg]
    template_name = "accounts/new_password.html"
    success_url = reverse_lazy("settings")
    success_message = _("Your password is changed.")

    def get_form(self, form_class: Any = None) -> Any:
        if self.request.session.get(MAY_SET_PASSWORD):
            return NewPasswordForm(**self.get_form_kwargs())
        return PasswordChangeForm(self.request, **self.get_form_kwargs())

    def form_valid(self, form: Any) -> HttpResponse:
        self.request.session.pop(MAY_SET_PASSWORD, None)
        return super().form_valid(form)


class PasswordResetView(SuccessMessageMixin, auth_views.PasswordResetView):  # type: ignore[type-arg]
    form_class = ResetForm
    token_generator = ResetTokens()
    template_name = "accounts/reset.html"
    email_template_name = "accounts/reset_mail.txt"
    subject_template_name = "accounts/reset_subject.txt"
    success_url = reverse_lazy("login")
    success_message = _(
        "If an account has that address, the site will try to email it a reset link. "
        "If none comes in a few minutes, ask the person who hosts the site."
    )

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(email_enabled=settings.EMAIL_ENABLED, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        if not settings.EMAIL_ENABLED:
            return self.form_invalid(form)
        RESET_MAILS.spend(client_address(self.request))
        origin = settings.SITE_URL or self.request.build_absolute_uri("/").rstrip("/")
        self.extra_email_context = {"origin": origin}
        return super().form_valid(form)


class PasswordResetConfirmView(SuccessMessageMixin, auth_views.PasswordResetConfirmView):  # type: ignore[type-arg]
    form_class = NewPasswordForm
    token_generator = ResetTokens()
    template_name = "accounts/new_password.html"
    success_url = reverse_lazy("login")
    success_message = _("Your password is changed.")


@login_required
def account_settings(request: HttpRequest) -> HttpResponse:
    if user_of(request).is_guest:
        return render(request, "accounts/guest.html")
    salt = f"new-token-{request.user.pk}"
    new_token = request.get_signed_cookie(_NEW_TOKEN, "", salt, _NEW_TOKEN_SECONDS)
    context = {"new_token": new_token, "can_remind": settings.EMAIL_ENABLED and settings.SITE_URL}
    response = render(request, "accounts/settings.html", context)
    if _NEW_TOKEN in request.COOKIES:
        response.delete_cookie(_NEW_TOKEN)
    return response


@login_required
def choose_ratings(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        hidden = request.POST.get("hidden") == "yes"
        User.objects.filter(pk=user_of(request).pk).update(hides_ratings=hidden)
    return redirect("settings")


@login_required
def change_email(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    form = EmailForm(request, request.POST or None, initial={"email": user.email})
    if not form.is_valid():
        return render(request, "accounts/email.html", {"form": form})
    user.email = form.cleaned_data["email"]
    user.save(update_fields=["email"])
    messages.success(request, _("Your email address is saved."))
    return redirect("settings")


@login_required
def create_token(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("settings")
    spend_write(user_of(request).pk)
    try:
        token = tokens.issue(user_of(request))
    except IntegrityError as error:
        # The account was deleted in another tab.
        raise PermissionDenied from error
    # Redirects, so that a reload makes no second token. The server keeps only the token's hash,
    # so a cookie carries the token to the settings page.
    response = redirect("settings")
    salt = f"new-token-{request.user.pk}"
    set_secret_cookie(response, _NEW_TOKEN, token, salt, _NEW_TOKEN_SECONDS)
    return response


@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    if request.user.is_authenticated:
        request.user.tokens.filter(pk=token_id).delete()
        messages.success(request, _("The token is revoked."))
    return redirect("settings")
