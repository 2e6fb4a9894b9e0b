"""The live table, and what it tells the script that keeps it up to date."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.hooks import Setting
from games.models import Mode, Status
from games.models.codes import Format
from games.models.site_settings import site
from games.play.challenges import QUICK_CLOCK
from games.queries import presence
from games.queries.matches import MatchView
from games.queries.origins import names_by_move
from games.table import details
from games.templatetags.drawing import address
from games.web.access import hides_ratings, number_in, wants_part

# How long a page waits for news before it asks anyway. A socket can die without a word.
_WATCHFUL_SECONDS, _RESTFUL_SECONDS = 5, 30
_PAUSE_BETWEEN_GAMES, _PAUSE_TO_LEAVE = 2, 4


@dataclass(frozen=True)
class _Terms:
    game: str
    mode: str
    duel: bool
    watching: bool
    rated: bool
    aborted: bool
    taken_over: str
    capped: bool
    seconds_per_move: int
    max_bite: int
    menu: tuple[int, ...]
    pair: bool
    setting: Setting | None


@dataclass(frozen=True)
class Page:
    """What a page says of itself when it asks for the table."""

    since: int | None
    # It was a player's, whoever is logged in by now.
    had_seat: bool
    # It shows this game under way. While it still is, the page keeps its names, ratings and terms.
    under_way: bool
    # It is there for what comes next, and was not opened to look at an old game.
    follows: bool
    hides_ratings: bool = False

    @classmethod
    def asking(cls, request: HttpRequest) -> "Page":
        posted = request.method == "POST"
        since = number_in(request.POST if posted else request.GET, "since")
        # Of the forms only a move's sends `since`, and only a game under way names its version.
        under_way = wants_part(request) and (
            since is not None if posted else "version" in request.GET
        )
        return cls(
            since,
            "seated" in request.GET,
            under_way,
            under_way or posted or "follows" in request.GET,
            hides_ratings(request),
        )


def context(view: MatchView, page: Page, silent: str | None = None) -> details.Context:
    """`silent` is the rival who has lost their connection, if the caller has already asked."""
    silent = presence.silent_rival(view) if silent is None else silent
    seated = page.had_seat or view.seat is not None
    lost_seat = seated and view.seat is None
    brief = page.under_way and view.active and not lost_seat
    found = details.table_context(
        view, page.since, None, with_ratings=not brief, hide_ratings=page.hides_ratings
    )
    board, offer = found["board"], found.get("rematch")
    following = view.next or (offer.match.code if offer and offer.match else None)
    expects_news = view.seconds_per_move and (view.active or (offer and offer.open))
    # A finished table changes with a rematch offer too, which its version does not always follow.
    version = view.version if view.active and not lost_seat else None
    follows = page.follows or bool(expects_news)
    found["live"] = {
        "url": address("match", view.id),
        "topics": "match" if view.active or view.venue or not seated else "match player",
        "source": _source(view, page, view.id, board.seen, version, seated=seated, follows=follows)
        + ("&silent=1" if silent else ""),
        "silent": silent,
        "next_source": following
        and _source(view, page, following, 0, None, seated=seated, follows=True),
        "pause": _pause(view, found, page) if following else None,
        "poll_seconds": _WATCHFUL_SECONDS if expects_news else _RESTFUL_SECONDS,
        "lost_seat": lost_seat and (view.active or bool(view.next)),
        "motion": found["screen"].motion(view, board) if page.since is not None else "",
        "announcement": " ".join(filter(None, _announcement(view, found))),
    }
    setting = found.get("setting")
    if setting and setting.leads_on and page.follows and not following and view.seat is not None:
        way_on = {"next_source": f"{setting.url}?part=1&back=1", "pause": _PAUSE_TO_LEAVE}
        found["live"] |= way_on | {"leads_on": True}
    return found | {
        "brief": brief,
        "terms": None if brief else _terms(view, setting),
        "old_news": board.log[::-1][len(board.news) :],
        "cost_of_resigning": _cost_of_resigning(view),
    }


def _source(
    view: MatchView,
    page: Page,
    code: str,
    since: int,
    version: int | None,
    *,
    seated: bool,
    follows: bool,
) -> str:
    """Spectators in step all ask for the same address, and so share one answer."""
    query = f"part=1&since={since}" + (
        f"&version={version}" if version else "&follows=1" if follows else ""
    )
    if seated:
        return f"{address('match', code)}?{query}&seated=1"
    if view.venue or page.hides_ratings or site().members_only:
        # The answer depends on who asks.
        return f"{address('match', code)}?{query}"
    return f"{address('watch', code)}?{query}&lang={get_language()}"


def _pause(view: MatchView, found: details.Context, page: Page) -> int | None:
    """Seconds until the table moves on to the following game by itself, if it does."""
    if not view.seconds_per_move:
        return None
    if view.next:
        pause = _PAUSE_BETWEEN_GAMES
        under_way = view.series is not None and view.series.status == Status.ACTIVE
    else:
        pause, under_way = 0, found["rematch"].match.active
    # Whoever opens an old game is left to look at it, unless a quick clock is running.
    urgent = under_way and view.seconds_per_move <= QUICK_CLOCK
    return pause if urgent or page.follows else None


def _announcement(view: MatchView, found: details.Context) -> list[str]:
    board, outcome = found["board"], found["outcome"]
    said = [*board.news, found["screen"].position(view, board)]
    if not board.seen:
        said.append(found.get("at_stake") or found.get("pair_note", ""))
    if outcome is None:
        return [*said, found["status"]]
    said += [f"{outcome.title}.", outcome.detail]
    offered = "rematch" in found and found["rematch"].open and not found["own_offer"]
    if "rematch" in found and found["rematch"].open and found["rematch"].agreed:
        said += [_("The rematch starts as soon as you are both here.")] * (view.seat is not None)
    elif offered and view.seat is not None:
        said.append(_("Your opponent offers a rematch."))
    return said


def _terms(view: MatchView, setting: Setting | None) -> _Terms:
    return _Terms(
        game=view.game,
        mode=view.mode,
        duel=view.is_duel,
        watching=view.active and view.seat is None,
        rated=view.counts_for_rating,
        aborted=view.rated and not view.counts_for_rating,
        taken_over=_taken_over(view),
        capped=view.rating_capped,
        seconds_per_move=view.seconds_per_move,
        max_bite=getattr(view.state, "max_bite", 0),
        menu=getattr(view.state, "menu", ()),
        pair=view.format == Format.PAIR,
        setting=setting,
    )


def _taken_over(view: MatchView) -> str:
    if not view.inherited_moves:
        return ""
    text = _(
        "It took over from another game at move %(turn)s, with %(new)s in the place of %(old)s."
    )
    seat, turn = view.inherited_moves % 2, view.inherited_moves + 1
    before, after = names_by_move(view)[turn - 2 : turn]
    if before[seat] == after[seat]:
        return _("It took over from another game at move %(turn)s.") % {"turn": turn}
    return text % {"turn": turn, "new": after[seat], "old": before[seat]}


def _cost_of_resigning(view: MatchView) -> str:
    if view.awaits_first_moves:
        return _("Until both players have moved, this aborts the game and nobody loses.")
    if view.is_duel:
        return _("You lose the whole duel.")
    if view.format == Format.PAIR and view.number == 1:
        return _("You lose this game, and the second is still played.")
    if view.stake:
        return _("You lose your stake.")
    return _("The player to move loses.") if view.mode == Mode.HOTSEAT else _("You lose this game.")
