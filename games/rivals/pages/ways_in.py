"""A rung of the ladder as a page offers it: what it asks, and what stands in the way."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.models import Player, Series
from games.rivals.ladder import Rival, Rules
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
    is_broke: bool = False


def way_in(rung: Rung, player: Player | None) -> WayIn:
    rules = rung.rival.rules
    if not isinstance(rules, Court):
        return WayIn(rung, rung.rival, _asks(rules))
    balance, open_purse = (player.balance, player.open_purse()) if player else (GRANT, None)
    short = max(rules.purse - balance, 0)
    return WayIn(rung, rung.rival, _asks(rules), short, open_purse, is_broke=not balance)


def _asks(rules: Rules) -> str:
    if isinstance(rules, Court):
        text = _("Turn %(purse)s into %(target)s in %(games)s games.")
        return text % {"purse": won(rules.purse), "target": won(rules.target), "games": rules.games}
    if rules.has_menus:
        text = _("Win %(games)s in a row, on a new menu each time.")
    else:
        text = _("Win %(games)s in a row, on piles of %(least)s to %(most)s.")
    return text % {"games": rules.games, "least": rules.piles[0], "most": rules.piles[-1]}
