from typing import Any

from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.contrib.auth.forms import AdminUserCreationForm, UserChangeForm
from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.forms import NameField
from accounts.models import User
from accounts.search import names_like


class _AddForm(AdminUserCreationForm):
    class Meta:
        model = User
        fields = ["username"]
        field_classes = {"username": NameField}


class _ChangeForm(UserChangeForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username"]
        field_classes = {"username": NameField}

    def clean(self) -> None:
        super().clean()
        stays = all(map(self.cleaned_data.get, ("is_active", "is_staff", "is_superuser")))
        if not stays and self.instance.is_last_superuser():
            raise ValidationError(_("This is the last superuser. Make another one first."))


class UserAdmin(DjangoUserAdmin):  # type: ignore[type-arg]
    """`games.admin` registers it, with what ties an account to its player."""

    list_display = ["username", "email", "is_active", "is_staff", "date_joined"]
    form, add_form = _ChangeForm, _AddForm
    search_fields = ["username", "email"]
    show_full_result_count = False
    readonly_fields = ["last_login", "date_joined"]
    fieldsets = [
        (None, {"fields": ["username", "password", "email", "last_login", "date_joined"]}),
        (
            _("Permissions"),
            {"fields": ["is_active", "is_staff", "is_superuser", "groups", "user_permissions"]},
        ),
    ]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        if term := search_term.strip():
            queryset = queryset.filter(names_like(term) | Q(email__icontains=term))
        return queryset, False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Deleting here would leave open games unsettled. Staff deactivate; owners delete."""
        return False
