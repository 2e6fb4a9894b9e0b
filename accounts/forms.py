from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.core.validators import MaxLengthValidator
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import outbox
from accounts.models import User
from accounts.names import LONGEST_NAME, is_email_address
from accounts.passwords import LONGEST_PASSWORD, check_password
from accounts.throttle import Throttled

_PASSWORD_HELP = _("At least 8 characters, and not a common password.")
_EMAIL_HELP = _("Optional. Used only to reset a password, and for reminders that you ask for.")


class NameField(auth_forms.UsernameField):
    def to_python(self, value: Any) -> Any:
        """Keeps the name's letters as they were typed. Django's field would fold them."""
        name = forms.CharField.to_python(self, value)
        return name if len(name or "") > 10 * LONGEST_NAME else User.normalize_username(name)


class PlainPasswords(forms.BaseForm):
    """Gives password fields a length limit, and one line of help in place of Django's list."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            if "password" in name:
                field.help_text = _PASSWORD_HELP if name.endswith("1") else ""
                field.validators.append(MaxLengthValidator(LONGEST_PASSWORD))


class SignUpForm(PlainPasswords, auth_forms.BaseUserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username", "email"]
        field_classes = {"username": NameField}
        help_texts = {
            "username": _("Without spaces. Other players will see it."),
            "email": _EMAIL_HELP,
        }

    field_order = ["username", "password1", "password2", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A name that is taken should not cost the newcomer both passwords too.
        for name in ("password1", "password2"):
            self.fields[name].widget.render_value = True


class LoginForm(PlainPasswords, auth_forms.AuthenticationForm):
    shared = forms.BooleanField(label=_("Shared computer: do not stay logged in"), required=False)

    def clean(self) -> dict[str, Any]:
        name, password = self.cleaned_data.get("username"), self.cleaned_data.get("password")
        if name and password and self.request:
            self.user_cache = _checked(self.request, name, password)
            if self.user_cache is None:
                raise forms.ValidationError(_why_refused(name, password))
        return self.cleaned_data


class NewPasswordForm(PlainPasswords, auth_forms.SetPasswordForm):  # type: ignore[type-arg]
    pass


class ResetForm(auth_forms.PasswordResetForm):
    def send_mail(  # type: ignore[override]
        self, subject: str, body: str, context: dict[str, Any], *addresses: Any, **html: Any
    ) -> None:
        subject_line = " ".join(render_to_string(subject, context).split())
        outbox.queue(context["user"], subject_line, render_to_string(body, context))


class WithRequest(forms.BaseForm):
    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request = request


class PasswordChangeForm(WithRequest, PlainPasswords, auth_forms.PasswordChangeForm):
    def clean_old_password(self) -> str:
        return _confirmed(self.request, self.cleaned_data["old_password"])


class ConfirmPasswordForm(WithRequest, PlainPasswords, forms.Form):
    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def clean_password(self) -> str:
        return _confirmed(self.request, self.cleaned_data["password"])


class EmailForm(ConfirmPasswordForm):
    """Changes the email address. It asks for the password, which that address could reset."""

    email = forms.EmailField(
        label=_("Email address"), required=False, max_length=254, help_text=_EMAIL_HELP
    )

    field_order = ["email"]


def _checked(request: HttpRequest, name: str, password: str) -> User | None:
    try:
        return check_password(request, name, password)
    except Throttled as error:
        raise forms.ValidationError(str(error), code="throttled") from error


def _why_refused(name: str, password: str) -> str:
    inactive = User.objects.named(name).filter(is_active=False).first()
    if inactive and inactive.check_password(password):
        return gettext("This account was deactivated. Ask the person who hosts the site.")
    if is_email_address(name):
        return gettext(
            "That name and password do not match. Log in with your name on this site, "
            "even if you gave an email address."
        )
    return gettext("That name and password do not match.")


def _confirmed(request: HttpRequest, password: str) -> str:
    if not _checked(request, request.user.get_username(), password):
        raise forms.ValidationError(_("That is not your password."))
    return password
