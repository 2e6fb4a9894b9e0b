"""The admin's side of logins and of the outbox."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.admin import UserAdmin
from accounts.models import Mail, User
from games.admin.base import CheckedInput, ReadOnly, admin_url, is_id, link
from games.play import players

admin.site.unregister(Group)


@admin.register(Group)
class _GroupAdmin(CheckedInput, GroupAdmin):
    pass


@admin.register(User)
class LoginAdmin(CheckedInput, UserAdmin):
    list_display = [*UserAdmin.list_display, "records"]
    list_select_related = ["player"]
    readonly_fields = [*UserAdmin.readonly_fields, "records"]
    fieldsets = [(None, {"fields": ["records"]}), *UserAdmin.fieldsets]
    search_help_text = _('Part of a name or an email address. In quotes, the whole name: "ann".')

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Only the filters that the page offers."""
        if lookup == "groups__isnull":
            return value == "True"
        exact = ("is_staff__exact", "is_superuser__exact", "is_active__exact", "groups__id__exact")
        return lookup in exact and is_id(value)

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return (
            super()
            .get_queryset(request)
            .filter(is_guest=False)
            .exclude(username__startswith=players.FORMER_STAFF)
        )

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        players.join(obj)

    @admin.display(description=_("Records"))
    def records(self, user: User) -> str:
        player = getattr(user, "player", None)
        return link(admin_url(player, "change"), _("Balance and games")) if player else "–"


@admin.register(Mail)
class MailAdmin(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    # Never the text: it holds a link that sets a password.
    list_display = ("created_at", "user", "state", "tries", "next_try", "failure")
    fields = list_display
    list_select_related = ["user"]
    ordering = ["-pk"]

    @admin.display(description=_("status"))
    def state(self, mail: Mail) -> Any:
        if mail.next_try:
            return _("Failed; it will be tried again") if mail.failure else _("Waiting to be sent")
        return _("Given up") if mail.failure else _("Sent")
