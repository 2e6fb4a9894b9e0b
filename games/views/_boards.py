"""The boards, in the groups that their page shows."""

from functools import partial

from django.utils.translation import gettext as _

from games import _hooks
from games._hooks import Ranking
from games.models import Board, Contest
from games.models._weeks import WINNINGS, WINS, this_weeks
from games.rules.bots import LEVELS
from games.templatetags._drawing import limits


def rankings() -> dict[str, Ranking]:
    week, lasting = _("This week"), _("All time")
    rated = (
        _(
            "Games between people, from %(results_for_a_board)s rated results. A question mark "
            "means that the rating is still provisional."
        )
        % limits()
    )
    beaten = _(
        "Classic pizza games won against this computer, with the pile and the starter left to "
        "chance."
    )
    volume = _(
        "Both bets favour the player, so a balance rewards playing a lot. For skill, see the "
        "ratings."
    )
    return {
        **_hooks.boards,
        "week_wins": Ranking(
            week,
            _("Wins"),
            _("Wins"),
            _("Games won since Monday. Practice, rooms and the pizza of the day do not count."),
            partial(this_weeks, WINS),
        ),
        "week_winnings": Ranking(
            week,
            _("Net winnings"),
            _("Net winnings"),
            _("Payouts less stakes since Monday, among those who have bet."),
            partial(this_weeks, WINNINGS),
            "change",
        ),
        **{
            code: _lasting(code, _("Ratings"), _("Rating"), rated, "rating")
            for code in Contest.values
        },
        Board.BALANCE.value: _lasting(Board.BALANCE.value, lasting, _("Balance"), volume, "money"),
        **{level: _lasting(level, lasting, _("Wins"), beaten, "count") for level in LEVELS},
    }


def _lasting(code: str, group: str, column: str, about: str, figure: str) -> Ranking:
    return Ranking(group, Board(code).label, column, about, lambda: code, figure)
