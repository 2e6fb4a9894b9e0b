from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.admin.base import ReadOnly
from games.models import SiteSettings
from games.play import _site

# These depend on the machine, and a backup may move.
_NOT_PLACES = {"localtime", "Factory"}


@admin.register(SiteSettings)
class SettingsAdmin(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    """One page, for superusers."""

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser

    has_change_permission = has_view_permission

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:games_sitesettings_change", 1)

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        return SiteSettings.objects.first() or SiteSettings(pk=1)

    def formfield_for_dbfield(self, db_field: Any, request: Any, **options: Any) -> Any:
        if db_field.name != "time_zone":
            return super().formfield_for_dbfield(db_field, request, **options)
        zones = [(name, name) for name in sorted(available_timezones() - _NOT_PLACES)]
        label = db_field.verbose_name.capitalize()
        return forms.ChoiceField(label=label, choices=zones, help_text=db_field.help_text)

    def save_model(self, request: HttpRequest, obj: SiteSettings, form: Any, change: bool) -> None:
        _site.change(obj)
