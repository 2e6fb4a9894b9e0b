"""The answer that a full room asks for a hundred times a second: one more bite at a live table."""

from functools import cache
from html import escape

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.models import Game, Mode
from games.models._games import Format
from games.queries.matches import MatchView
from games.templatetags._drawing import address, drawn
from games.views import _table_page, frame, pizza_board, tables
from games.views._screens import SCREENS


def fits(view: MatchView, page: _table_page.Page) -> bool:
    """The page is one bite behind, and has its terms: resigning costs more from the second on."""
    return (
        (view.game, view.mode) == (Game.PIZZA, Mode.PEOPLE)
        and view.active
        and view.seat is not None
        and page.under_way
        and page.since == len(view.moves) - 1
        and (page.since >= 2 or bool(view.venue))
    )


def answer(request: HttpRequest, view: MatchView, page: _table_page.Page) -> HttpResponse:
    board, screen = pizza_board.board(view, since=page.since), SCREENS[view.game]
    status, (*earlier, news) = tables._status(view), board.log
    occupants = tuple((seat, None) for seat in view.seats)
    values = {
        "words": _words(get_language()),
        "id": view.id,
        "url": address("match", view.id),
        "source": _table_page._source(
            view, page, view.id, board.seen, view.version, seated=True, follows=True
        ),
        "poll_seconds": str(_table_page._WATCHFUL_SECONDS),
        "version": str(view.version),
        "seen": str(board.seen),
        "turn": str(board.game.turn),
        "motion": screen.motion(view, board),
        "announcement": f"{news} {screen.position(view, board)} {status}",
        "in_pair": view.format == Format.PAIR,
        "seats": drawn(
            "table/_pizza_seats.html", occupants=occupants, mover=board.game.mover, brief=True
        ),
        "pile": drawn("table/_pile.html", pile=board.pile),
        "left": drawn("table/_left.html", left=board.game.left),
        "news": news,
        "old_news": SafeString("".join(f"<li>{escape(line)}</li>" for line in earlier[::-1])),
        "mine": "mine" if view.legal else "",
        "status": status,
        "milliseconds_left": str(tables._milliseconds_left(view)),
        "buttons": drawn(
            "table/_bite_buttons.html", bites=tuple(board.bites), legal=bool(view.legal)
        ),
        "badge": frame._beside_table(request, view),
    }
    return HttpResponse(render_to_string("table/_bite_news.html", values))


@cache
def _words(language: str) -> dict[str, str]:
    return {"table": _("The table"), "refresh": _("Refresh"), "moves": _("Moves")}
