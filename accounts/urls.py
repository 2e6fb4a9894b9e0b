from functools import partial

from django.contrib.auth.views import LogoutView

from accounts import login_links, reminders, views
from accounts.guests import not_for_guests
from accounts.routes import HASHES_A_PASSWORD, Who, route

# These pages are open to anyone. The views that need a login ask for one themselves.
page = partial(route, open_to=Who.ANYONE)
password_page = partial(page, **HASHES_A_PASSWORD)

change_password = not_for_guests(views.PasswordChangeView.as_view())
confirm_reset = views.PasswordResetConfirmView.as_view()

urlpatterns = [
    password_page("login/", views.LoginView.as_view(), "login"),
    page("link/<int:user_id>/<token>/", login_links.use, "login_link"),
    page("logout/", LogoutView.as_view(), "logout"),
    page("settings/", views.account_settings, "settings"),
    password_page("email/", not_for_guests(views.change_email), "email_change"),
    password_page("password/", change_password, "password_change"),
    page("reset/", views.PasswordResetView.as_view(), "password_reset"),
    password_page("reset/<uidb64>/<token>/", confirm_reset, "password_reset_confirm"),
    page("ratings/", not_for_guests(views.choose_ratings), "hide_ratings"),
    page("reminders/", not_for_guests(reminders.choose), "reminders"),
    page("reminders/stop/<signed>/", reminders.stop, "stop_reminders"),
    page("tokens/", not_for_guests(views.create_token), "create_token"),
    page("tokens/<int:token_id>/revoke/", views.revoke_token, "revoke_token"),
]
