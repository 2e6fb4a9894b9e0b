from django.contrib import admin
from django.urls import include, path
from django.views.i18n import set_language

from accounts.views import admin_login
from config.health import healthz
from games import _stylesheet
from games.api import api
from games.daily import _api as daily_api
from games.rooms import _api as rooms_api

api.add_router("", daily_api.router)
api.add_router("", rooms_api.router)

urlpatterns = [
    path("api/v1/", api.urls),
    path("", include("games.views.urls")),
    path("", include("games.daily._views")),
    path("", include("games.rooms._views.urls")),
    path("accounts/", include("accounts.urls")),
    path("admin/login/", admin_login),
    path("admin/", admin.site.urls),
    path("healthz", healthz),
    path("styles/<slug:digest>.css", _stylesheet.serve, name="stylesheet"),
    path("language/", set_language, name="set_language"),
]

handler400 = "config.errors.bad_request"
handler403 = "config.errors.forbidden"
handler404 = "config.errors.not_found"
handler500 = "config.errors.server_error"
