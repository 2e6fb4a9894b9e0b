"""The admin panel. Records are read-only; corrections go through `games.play`."""

from django.contrib import admin
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from accounts.routes import HASHES_A_PASSWORD, Lane, Who, declare
from games.admin import logins, matches, players, site_settings
from games.models.site_settings import last_known

admin.site.site_header = admin.site.site_title = lazy(lambda: last_known().name, str)()
admin.site.enable_nav_sidebar = False
admin.site.index_template = "admin/front.html"
admin.site.index_title = _("Records")

# The admin is open to anyone here because it asks for a login itself.
declare(
    "admin",
    open_to=Who.ANYONE,
    lane=Lane.DOWNLOADS,
    only_if=lambda asked: b"action=export_csv" in asked.body,
)
for name in ("password_change", "accounts_user_add", "auth_user_password_change"):
    declare(f"admin:{name}", **HASHES_A_PASSWORD)

__all__ = ["logins", "matches", "players", "site_settings"]
