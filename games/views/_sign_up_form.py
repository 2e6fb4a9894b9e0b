from datetime import timedelta
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts.forms import SignUpForm
from accounts.names import name_key
from accounts.throttle import Limit, client_address
from games.models._site import SiteSettings, site

WRONG_CODES = Limit("sign-up-code", 100, timedelta(minutes=10))


class SiteSignUpForm(SignUpForm):
    """With the host's code, where one is asked for."""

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
        WRONG_CODES._check(address)
        if not constant_time_compare(name_key(code), name_key(site().sign_up_code)):
            WRONG_CODES.spend(address)
            raise forms.ValidationError(_("That is not this site's code."))
        return code
