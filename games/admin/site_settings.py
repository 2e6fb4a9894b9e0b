from collections.abc import Mapping
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from games.admin.base import ReadOnly
from games.models import SiteSettings
from games.play import site_settings

# These time zones are not offered: they depend on the machine, and a backup may move to another.
_NOT_PLACES = {"localtime", "Factory"}


class _SettingsForm(forms.ModelForm):  # type: ignore[type-arg]
    anyone_may_join = forms.BooleanField(
        label=_("Anyone may become a member"),
        required=False,
        help_text=_("Only for a site that is for members and has open sign-up."),
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        zones = [(name, name) for name in sorted(available_timezones() - _NOT_PLACES)]
        typed = self.fields["time_zone"]
        self.fields["time_zone"] = forms.ChoiceField(
            label=typed.label, choices=zones, help_text=typed.help_text
        )
        self.initial["anyone_may_join"] = _lets_anyone_in(self.initial)

    def clean(self) -> None:
        if _lets_anyone_in(self.cleaned_data) and not self.cleaned_data.get("anyone_may_join"):
            text = _(
                "While signing up is open to all, Members only keeps nobody out. Close signing up "
                "or give it a code, or tick “Anyone may become a member”."
            )
            raise forms.ValidationError({"members_only": text})


def _lets_anyone_in(chosen: Mapping[str, Any]) -> bool:
    return bool(chosen.get("members_only")) and chosen.get("sign_up") == SiteSettings.SignUp.OPEN


@admin.register(SiteSettings)
class SettingsAdmin(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    """Shows the site's settings as a single page, to superusers only."""

    form = _SettingsForm

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser

    has_change_permission = has_view_permission

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:games_sitesettings_change", 1)

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        return SiteSettings.objects.first() or SiteSettings(pk=1)

    def save_model(self, request: HttpRequest, obj: SiteSettings, form: Any, change: bool) -> None:
        site_settings.change(obj)
