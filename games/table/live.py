"""The live table, and what it tells the script that keeps it up to date."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any
from zlib import crc32

from django.http import HttpRequest
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.live import asking
from games.live.address import seat_pass
from games.models import Ending, Game, Mode, Status
from games.models.codes import Format
from games.models.live import LIVE_CLOCK
from games.models.site_settings import site
from games.queries import series
from games.queries.matches import MatchView, seats_by_move
from games.table import aftermath
from games.table.staging import Staging, staging
from games.table.table import Table, table_of
from games.templatetags.drawing import address
from games.web.access import hides_ratings, number_in, page_says

# How long a page waits for news before it asks anyway. A socket can die without a word.
_WATCHFUL_SECONDS, _RESTFUL_SECONDS = 5, 30
_PAUSE_BETWEEN_GAMES, _PAUSE_TO_LEAVE = 2, 4
# A host stops all tables in one moment, and they must not all load the next page in one.
_SPREAD_SECONDS = 5


@dataclass(frozen=True)
class Page:
    """What a page tells the server about itself when it asks for the table."""

    since: int | None
    # It was a player's, whoever is logged in by now.
    had_seat: bool
    # It shows this game under way. While it still is, the page keeps what cannot change.
    under_way: bool
    # It is there for what comes next, and was not opened to look at an old game.
    follows: bool
    hides_ratings: bool

    @classmethod
    def asking(cls, request: HttpRequest) -> "Page":
        posted, says = request.method == "POST", page_says(request)
        since = number_in(request.POST, "since") if posted else says.since
        # Of the forms only a move's sends `since`, and only a game under way names its version.
        under_way = says.part and (since if posted else says.version) is not None
        follows = under_way or posted or says.follows
        return cls(since, says.seated, under_way, follows, hides_ratings(request))


@dataclass(frozen=True)
class Live:
    url: str
    topics: str
    source: str
    # The rival who has lost their connection.
    silent: str
    next_source: str
    # Seconds until the page goes on to `next_source` by itself, if it does.
    pause: int | None
    # Whether `next_source` is the venue's page, and not another game.
    leads_on: bool
    poll_seconds: int
    # The player can only wait for the rival, so the page's next request may be held.
    holds: bool
    # The player is at a round's live table, which leads to the next game by itself.
    in_a_round: bool
    lost_seat: bool
    staging: Staging | None
    # The viewer has yet to play a card game, and is told how.
    explains: bool
    announcement: str
    taken_over: str
    cost_of_resigning: str
    old_news: list[str]


def context(view: MatchView, page: Page, silent: str) -> dict[str, Any]:
    seated = page.had_seat or view.seat is not None
    lost_seat = seated and view.seat is None
    # A brief answer is for a page that keeps the ratings, terms and score that it has.
    brief = page.under_way and view.active and not lost_seat
    with_ratings = not (brief or page.hides_ratings)
    table = table_of(view, since=page.since, step=None, with_ratings=with_ratings)
    live = _live(table, page, silent, seated=seated)
    return vars(table) | {
        "brief": brief,
        "aftermath": aftermath.of(table, moves_on=live.pause is not None, leaves=live.leads_on),
        "above_the_cards": "" if brief else partial(view.venue.above_the_cards, view.number),
        "live": live,
    }


def _live(table: Table, page: Page, silent: str, *, seated: bool) -> Live:
    view, offer = table.match, table.rematch and table.rematch.offer
    lost_seat = seated and view.seat is None
    plays_live = view.active and view.seat is not None and 0 < view.seconds_per_move <= LIVE_CLOCK
    expects_news = view.seconds_per_move and (view.active or (offer and offer.open))
    # A finished table changes with a rematch offer too, which its version does not always follow.
    # So does a bet's, when staff correct the balance.
    if view.active and not lost_seat and not table.money:
        state: dict[str, object] = {"version": view.version}
    else:
        state = {"follows": bool(page.follows or expects_news or table.next_bet)}
    next_source, pause = "", None
    way_on = view.setting.url if view.setting and view.venue.plays_in_rounds else ""
    leads_on = bool(way_on) and page.follows and view.seat is not None and not table.following
    if table.following:
        next_source = _source(view, page, table.following, seated, since=0, follows=True)
        pause = _pause(table, page)
    elif leads_on:
        next_source, pause = asking.source(way_on, back=True), _PAUSE_TO_LEAVE
        if view.ending == Ending.STOPPED:
            pause += crc32(view.id.encode()) % _SPREAD_SECONDS
    state |= {"since": table.board.seen, "silent": bool(silent)}
    if plays_live:
        state["seat"] = seat_pass(view.id, view.viewer_id or 0)
    return Live(
        url=address("match", view.id),
        topics="match player" if (table.rematch or table.money) and seated else "match",
        source=_source(view, page, view.id, seated, **state),
        silent=silent,
        next_source=next_source,
        pause=pause,
        leads_on=leads_on,
        poll_seconds=_WATCHFUL_SECONDS if expects_news else _RESTFUL_SECONDS,
        holds=plays_live and not view.legal,
        in_a_round=plays_live and view.venue.plays_in_rounds,
        lost_seat=lost_seat and (view.active or bool(view.next)),
        staging=staging(table) if table.animated else None,
        explains=_is_first_card(view),
        announcement=" ".join(filter(None, _announcement(table))),
        taken_over=_taken_over(view),
        old_news=table.board.log[::-1][len(table.board.news) :],
        cost_of_resigning=_cost_of_resigning(view),
    )


def _is_first_card(view: MatchView) -> bool:
    if view.game != Game.KING_AND_SLAVE or not view.legal or view.moves or view.number > 1:
        return False
    return not series.a_finished_card_game(view.viewer_id)


def _source(view: MatchView, page: Page, code: str, seated: bool, /, **state: object) -> str:
    """Builds the table's update address. Spectators get the same one, and so share one answer."""
    # In these cases the answer depends on who asks, so it cannot be shared.
    if seated or not view.venue.is_public or page.hides_ratings or site().members_only:
        return asking.source(address("match", code), **state, seated=seated)
    return asking.source(address("watch", code), **state, lang=get_language())


def _pause(table: Table, page: Page) -> int | None:
    view, offer = table.match, table.rematch and table.rematch.offer
    if table.money:
        # The next bet was placed in another tab, or its answer was lost.
        is_next = table.money.session.under_way and len(table.money.session.bets) == view.number + 1
        return 0 if page.follows or is_next else None
    if not view.seconds_per_move:
        return None
    if offer and offer.match:
        pause, under_way = 0, offer.match.active
    else:
        pause = _PAUSE_BETWEEN_GAMES
        under_way = view.series is not None and view.series.status == Status.ACTIVE
    # Whoever opens an old game is left to look at it, unless a quick clock is running.
    urgent = under_way and view.seconds_per_move <= LIVE_CLOCK
    return pause if urgent or page.follows else None


def _announcement(table: Table) -> Iterator[str]:
    yield from (*table.board.news, table.board.position)
    if not table.board.seen:
        yield table.duel.at_stake if table.duel else table.series_note
    if table.outcome is None:
        yield table.status
        return
    yield from (f"{table.outcome.title}.", table.outcome.detail)
    rematch = table.rematch
    if rematch and rematch.offer and rematch.offer.open and table.match.seat is not None:
        if rematch.offer.agreed:
            yield _("The rematch starts as soon as you are both here.")
        elif not rematch.is_own_offer:
            yield _("Your opponent offers a rematch.")


def _taken_over(view: MatchView) -> str:
    if not view.inherited_moves:
        return ""
    seat, turn = view.inherited_moves % 2, view.inherited_moves + 1
    before, after = seats_by_move(view)[turn - 2 : turn]
    if before[seat].name == after[seat].name:
        return _("It took over from another game at move %(turn)s.") % {"turn": turn}
    return after[seat].tell(
        _("You took over from another game at move %(turn)s, in the place of %(old)s."),
        _("It took over from another game at move %(turn)s, with %(new)s in the place of %(old)s."),
        turn=turn,
        new=after[seat].name,
        old=before[seat].name,
    )


def _cost_of_resigning(view: MatchView) -> str:
    if view.awaits_first_moves:
        return _("Until both players have moved, this aborts the game and nobody loses.")
    if view.is_duel:
        return _("You lose the whole duel.")
    if view.format == Format.PAIR and view.number == 1:
        return _("You lose this game, and the second is still played.")
    if view.stake:
        return _("You lose your stake.")
    if view.format == Format.TRIAL:
        return _("You lose the whole trial.")
    return _("The player to move loses.") if view.mode == Mode.HOTSEAT else _("You lose this game.")
