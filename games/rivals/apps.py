from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class RivalsConfig(AppConfig):
    name = "games.rivals"
    verbose_name = _("Rivals")

    def ready(self) -> None:
        from games.rivals import wiring

        wiring.register()
