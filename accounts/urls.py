from django.contrib.auth.views import LogoutView
from django.urls import path

from accounts import login_links, reminders, views
from accounts.guests import not_for_guests

urlpatterns = [
    path("login/", views.LoginView.as_view(), name="login"),
    path("link/<int:user_id>/<token>/", login_links.use, name="login_link"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("settings/", views.account_settings, name="settings"),
    path("email/", not_for_guests(views.change_email), name="email_change"),
    path("password/", not_for_guests(views.PasswordChangeView.as_view()), name="password_change"),
    path("reset/", views.PasswordResetView.as_view(), name="password_reset"),
    path(
        "reset/<uidb64>/<token>/",
        views.PasswordResetConfirmView.as_view(),
        name="password_reset_confirm",
    ),
    path("ratings/", not_for_guests(views.choose_ratings), name="hide_ratings"),
    path("reminders/", not_for_guests(reminders.choose), name="reminders"),
    path("reminders/stop/<signed>/", reminders.stop, name="stop_reminders"),
    path("tokens/", not_for_guests(views.create_token), name="create_token"),
    path("tokens/<int:token_id>/revoke/", views.revoke_token, name="revoke_token"),
]
