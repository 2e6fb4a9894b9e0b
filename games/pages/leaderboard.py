"""The boards, in the order in which their page offers them."""

from functools import partial

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from games import hooks
from games.hooks import Ranking
from games.models import Board, Contest
from games.models.weeks import WINNINGS, WINS, this_weeks
from games.queries import boards, profiles
from games.rules.bots import LEVELS
from games.templatetags.drawing import limits
from games.web.access import viewer

_DEFAULT = Board.BALANCE.value
# The menu of other boards counts as one.
_MOST_TABS = 4


def leaderboard(request: HttpRequest) -> HttpResponse:
    rankings, player = _rankings(), viewer(request)
    board = request.GET.get("board", "")
    board = board if board in rankings else _DEFAULT
    stored_as = {code: each.stored() for code, each in rankings.items()}
    ranking, stored = rankings[board], stored_as[board]
    page = Paginator(boards.standings(stored), boards.PAGE_SIZE).get_page(request.GET.get("page"))
    filled = boards.with_players(list(stored_as.values()))
    offered = [
        (code, each.name)
        for code, each in rankings.items()
        if stored_as[code] in filled or code == _DEFAULT
    ]
    tabs = offered[: _MOST_TABS if len(offered) <= _MOST_TABS else _MOST_TABS - 1]
    context: dict[str, object] = {
        "board": board,
        "ranking": ranking,
        "tabs": tabs,
        "more": offered[len(tabs) :],
        "is_a_tab": board in dict(tabs),
        "page": page,
        "rows": boards.rows(stored, list(page), (page.number - 1) * boards.PAGE_SIZE),
        "own": boards.own_row(stored, player.pk) if player else None,
    }
    if player and ranking.figure == "rating":
        context["rating"] = profiles.ratings(player.pk)[board]
    return render(request, "records/leaderboard.html", context)


def _rankings() -> dict[str, Ranking]:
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
    balance = _("Each player's play money, from all their sessions and trials.")
    wins = _(
        "Wins since Monday. A pair or a duel is one. Practice, rooms, rivals and the "
        "pizza of the day do not count."
    )
    winnings = _("Payouts less stakes since Monday, among those who have bet.")
    return {
        _DEFAULT: Ranking(_("Balance"), _("Balance"), balance, lambda: _DEFAULT, "money"),
        "week_wins": Ranking(_("Wins this week"), _("Wins"), wins, partial(this_weeks, WINS)),
        **hooks.boards,
        **{
            code: Ranking(Board(code).label, _("Rating"), rated, partial(str, code), "rating")
            for code in Contest.values
        },
        "week_winnings": Ranking(
            _("Winnings this week"),
            _("Net winnings"),
            winnings,
            partial(this_weeks, WINNINGS),
            "change",
        ),
        **{
            level: Ranking(Board(level).label, _("Wins"), beaten, partial(str, level))
            for level in LEVELS
        },
    }
