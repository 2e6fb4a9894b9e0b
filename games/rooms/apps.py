from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class RoomsConfig(AppConfig):
    name = "games.rooms"
    verbose_name = _("Rooms")

    def ready(self) -> None:
        from games.rooms import wiring

        wiring.register()
