"""The admin's side of logins and of the outbox."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin, UserAdmin
from django.contrib.auth.forms import AdminUserCreationForm, UserChangeForm
from django.contrib.auth.models import Group
from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.forms import NameField
from accounts.models import Mail, User
from accounts.search import names_like
from games.admin import history
from games.admin.base import CheckedInput, ReadOnly, admin_url, is_id, link
from games.play import players

_DETAILS = ("records", "username", "password", "email", "last_login", "date_joined")
_PERMISSIONS = ("is_active", "is_staff", "is_superuser", "groups", "user_permissions")

admin.site.unregister(Group)


@admin.register(Group)
class _GroupAdmin(CheckedInput, GroupAdmin):
    def has_module_permission(self, request: HttpRequest) -> bool:
        """Lists groups only on a site that has one. All they can grant is access to the logins."""
        return super().has_module_permission(request) and Group.objects.exists()


class _AddForm(AdminUserCreationForm):
    class Meta:
        model = User
        fields = ["username"]
        field_classes = {"username": NameField}


class _ChangeForm(UserChangeForm):  # type: ignore[type-arg]
    Meta = _AddForm.Meta

    def clean(self) -> None:
        super().clean()
        stays = all(map(self.cleaned_data.get, ("is_active", "is_staff", "is_superuser")))
        if not stays and self.instance.is_last_superuser():
            raise ValidationError(_("This is the last superuser. Make another one first."))


@admin.register(User)
class LoginAdmin(history.ToldHistory, CheckedInput, UserAdmin):  # type: ignore[type-arg]
    list_display = ["username", "email", "is_active", "is_staff", "date_joined", "records"]
    list_select_related = ["player"]
    form, add_form = _ChangeForm, _AddForm
    show_full_result_count = False
    readonly_fields = ["last_login", "date_joined", "records"]
    fieldsets = [(None, {"fields": _DETAILS}), (_("Permissions"), {"fields": _PERMISSIONS})]
    search_help_text = _('Part of a name or an email address. In quotes, the whole name: "ann".')

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Allows only the filters that the page offers."""
        if lookup == "groups__isnull":
            return value == "True"
        exact = ("is_staff__exact", "is_superuser__exact", "is_active__exact", "groups__id__exact")
        return lookup in exact and is_id(value)

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return User.objects.filter(~Q(username__startswith=players.FORMER_STAFF), is_guest=False)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        if term := search_term.strip():
            queryset = queryset.filter(names_like(term) | Q(email__icontains=term))
        return queryset, False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Refuses, as open games would stay unsettled. Only an account's owner deletes it."""
        return False

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        player = players.join(obj)
        if change and "is_active" in form.changed_data:
            players.set_active(player_id=player.pk, active=obj.is_active)
        if change and "username" in form.changed_data:
            renamed = history.line("renamed", old=form.initial["username"], new=obj.username)
            self.log_change(request, obj, renamed)

    @admin.display(description=_("Records"))
    def records(self, user: User) -> str:
        player = getattr(user, "player", None)
        return link(admin_url(player, "change"), _("Balance and games")) if player else "–"


@admin.register(Mail)
class MailAdmin(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    # The mail's text is never shown, since it holds a link that sets a password.
    list_display = ("created_at", "user", "state", "tries", "next_try", "failure")
    fields = list_display
    list_select_related = ["user"]
    ordering = ["-pk"]

    @admin.display(description=_("status"))
    def state(self, mail: Mail) -> Any:
        if mail.next_try:
            return _("Failed; it will be tried again") if mail.failure else _("Waiting to be sent")
        return _("Given up") if mail.failure else _("Sent")
