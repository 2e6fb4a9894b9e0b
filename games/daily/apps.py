from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class DailyConfig(AppConfig):
    name = "games.daily"
    verbose_name = _("Pizza of the day")

    def ready(self) -> None:
        from games.daily import wiring

        wiring.register()
