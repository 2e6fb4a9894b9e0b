"""A rung of the ladder as a page offers it: what it asks, and what stands in the way."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.models import Player, Series
from games.rivals.ladder import RIVALS, Rival
from games.rivals.queries import Rung
from games.rivals.rules.court import Court
from games.rules.betting import GRANT
from games.templatetags.table_talk import won


class WayIn(NamedTuple):
    rung: Rung
    rival: Rival
    asks: str
    # At court: how much the balance lacks, and the session or other trial that holds the purse.
    short: int = 0
    open_purse: Series | None = None

    @property
    def is_broke(self) -> bool:
        return isinstance(self.rung.rival, Court) and self.short == self.rung.rival.purse


def way_in(rung: Rung, player: Player | None) -> WayIn:
    rules, rival = rung.rival, RIVALS[rung.rival.code]
    if not isinstance(rules, Court):
        return WayIn(rung, rival, _asks(rung))
    short = max(rules.purse - (player.balance if player else GRANT), 0)
    return WayIn(rung, rival, _asks(rung), short, player.open_purse() if player else None)


def _asks(rung: Rung) -> str:
    rival = rung.rival
    if isinstance(rival, Court):
        text = _("Turn %(purse)s into %(target)s in %(games)s games.")
        return text % {"purse": won(rival.purse), "target": won(rival.target), "games": rival.games}
    if rival.has_menus:
        text = _("Win %(games)s in a row, on a new menu each time.")
    else:
        text = _("Win %(games)s in a row, on piles of %(least)s to %(most)s.")
    return text % {"games": rival.games, "least": rival.piles[0], "most": rival.piles[-1]}
