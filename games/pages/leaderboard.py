"""The boards, in the groups that their page shows."""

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


def leaderboard(request: HttpRequest) -> HttpResponse:
    rankings, player = _rankings(), viewer(request)
    board = request.GET.get("board", "")
    board = board if board in rankings else Board.BALANCE.value
    ranking, stored = rankings[board], rankings[board].stored()
    page = Paginator(boards.standings(stored), boards.PAGE_SIZE).get_page(request.GET.get("page"))
    first_of_group: dict[str, str] = {}
    for code, each in rankings.items():
        first_of_group.setdefault(str(each.group), code)
    context: dict[str, object] = {
        "board": board,
        "ranking": ranking,
        "groups": [(code, name, name == ranking.group) for name, code in first_of_group.items()],
        "boards": [(code, r.name) for code, r in rankings.items() if r.group == ranking.group],
        "page": page,
        "rows": boards.rows(stored, list(page), (page.number - 1) * boards.PAGE_SIZE),
        "own": boards.own_row(stored, player.pk) if player else None,
    }
    if player and ranking.figure == "rating":
        context["rating"] = profiles.ratings(player.pk)[board]
    return render(request, "records/leaderboard.html", context)


def _rankings() -> dict[str, Ranking]:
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
        **hooks.boards,
        "week_wins": Ranking(
            week,
            _("Wins"),
            _("Wins"),
            _(
                "Wins since Monday. A pair or a duel is one. Practice, rooms, rivals and the "
                "pizza of the day do not count."
            ),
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
