from django.contrib import admin
from django.urls import include, path
from django.views.i18n import set_language

from accounts.routes import HASHES_A_PASSWORD, Lane, Who, route
from accounts.views import admin_login
from config.web.health import healthz
from games.api import api
from games.daily import api as daily_api
from games.rivals import api as rivals_api
from games.rooms import api as rooms_api

api.add_router("", daily_api.router)
api.add_router("", rivals_api.router)
api.add_router("", rooms_api.router)

urlpatterns = [
    path("api/v1/", api.urls),
    path("", include("games.urls")),
    path("", include("games.daily.pages")),
    path("", include("games.rivals.pages.urls")),
    path("", include("games.rooms.pages.urls")),
    path("accounts/", include("accounts.urls")),
    route("admin/login/", admin_login, "admin_login", open_to=Who.ANYONE, **HASHES_A_PASSWORD),
    path("admin/", admin.site.urls),
    route("healthz", healthz, "health", lane=Lane.HEALTH, open_to=Who.ANYONE),
    route("language/", set_language, "set_language", open_to=Who.ANYONE),
]

handler400 = "config.web.errors.bad_request"
handler403 = "config.web.errors.forbidden"
handler404 = "config.web.errors.not_found"
handler500 = "config.web.errors.server_error"
