from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        from accounts.lookalikes import RESERVED
        from games.models import Opponent
        from games.rules import bots

        levels = [_("Easy"), _("Medium"), _("Perfect")]
        nameless = [_("Deleted player"), _("Deactivated player"), _("Former member")]
        codes = [*bots.LEVELS, Opponent.DEALER, Opponent.READER, Opponent.HOTSEAT, Opponent.PERSON]
        RESERVED.extend([*codes, *Opponent.labels, *levels, *nameless, _("Guest"), _("Friend")])
