"""The answer that a full room asks for a hundred times a second: one more bite at a live table."""

from html import escape

from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.models import Game, Mode
from games.models._games import Format
from games.queries.matches import MatchView, SeatView
from games.templatetags._drawing import address, drawn
from games.views import _table_page, frame, pizza_board, tables
from games.views._screens import SCREENS

# The page keeps the names that it has.
_NAMELESS = tuple((SeatView(index, "", "", "", "", None), None) for index in (0, 1))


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
    (*earlier, news), mine = board.log, bool(view.legal)
    text = format_html(
        drawn("table/_bite_news.html", in_pair=view.format == Format.PAIR, mine=mine),
        id=view.id,
        url=address("match", view.id),
        source=_table_page._source(
            view, page, view.id, board.seen, view.version, seated=True, follows=True
        ),
        poll_seconds=_table_page._WATCHFUL_SECONDS,
        version=view.version,
        seen=board.seen,
        turn=board.game.turn,
        motion=screen.motion(view, board),
        news=news,
        position=screen.position(view, board),
        status=tables._status(view),
        milliseconds_left=tables._milliseconds_left(view),
        seats=drawn(
            "table/_pizza_seats.html", occupants=_NAMELESS, mover=board.game.mover, brief=True
        ),
        pile=drawn("table/_pile.html", pile=board.pile),
        left=drawn("table/_left.html", left=board.game.left),
        buttons=drawn("table/_bite_buttons.html", bites=tuple(board.bites), legal=mine),
        old_news=SafeString("".join(f"<li>{escape(line)}</li>" for line in earlier[::-1])),
        badge=frame._beside_table(request, view),
    )
    return HttpResponse(text)
