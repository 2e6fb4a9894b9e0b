"""Everything that the table of one match shows, live or in a review."""

from dataclasses import dataclass

from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Game, Mode, Status
from games.queries import series
from games.queries.matches import MatchView
from games.rules.betting import GAMES_PER_SESSION
from games.table import card_board, next_bet, next_step, pizza_board, reactions, rivalry, score
from games.table.outcomes import Outcome, outcome
from games.web.buttons import Button


@dataclass(frozen=True)
class Money:
    session: series.SessionView
    # Once money has moved again, today's purse and balance are not this game's.
    is_current: bool
    gain: int
    purse_before: int
    balance_before: int


@dataclass(frozen=True)
class Table:
    """The context of a table's templates, which use its fields by name."""

    match: MatchView
    board: pizza_board.PizzaBoard | card_board.CardBoard
    animated: bool
    # The last moves are still playing out, and until then the table must look as if it went on.
    deciding: bool
    status: str
    reaction: reactions.Reaction | None
    is_upset: bool
    milliseconds_left: int | None
    duel: score.Duel | None
    # Which game of its pair or its trial this is.
    series_note: str
    # How many games its session or its trial has at most.
    most_games: int
    money: Money | None
    next_bet: next_bet.NextBet | None
    outcome: Outcome | None
    own_rating: rivalry.ShownRating | None
    rematch: rivalry.Rematch | None
    # The next game of its series, or the rematch.
    following: str | None
    again: Button | None
    next_step: Button | None


def table_of(view: MatchView, *, since: int | None, step: int | None, with_ratings: bool) -> Table:
    """Builds the table after `step` moves, or all. Those after `since` are new to the viewer."""
    is_people = view.mode == Mode.PEOPLE
    has_rivals = is_people and not view.venue.has_own_way_on
    ratings = rivalry.ratings(view) if has_rivals and with_ratings else rivalry.NO_RATINGS
    rematch = rivalry.rematch(view) if has_rivals and not view.active else None
    played_again = rematch and rematch.offer and rematch.offer.match
    draw = pizza_board.board if view.game == Game.PIZZA else card_board.board
    board = draw(view, ratings, since=since, step=step)
    whole, is_seated = view.series, view.seat is not None
    money = _money(view, whole.id) if whole and view.stake and is_seated else None
    moved_on = money.session.game_after(view.id) if money else None
    bets_now = money and money.session.active and not (view.active or moved_on)
    return Table(
        match=view,
        board=board,
        animated=since is not None,
        deciding=step is None and not view.active and bool(board.news),
        status=_status(view),
        reaction=reactions.reaction(view, board.game),
        is_upset=reactions.is_upset(board.game),
        milliseconds_left=_milliseconds_left(view),
        duel=score.duel(view, whole.games) if whole and view.is_duel else None,
        series_note=score.series_note(view),
        most_games=view.venue.games_in_a_trial or GAMES_PER_SESSION,
        money=money,
        next_bet=next_bet.offered(money.session, view.venue) if money and bets_now else None,
        outcome=outcome(view),
        own_rating=None if view.seat is None else ratings[view.seat],
        rematch=rematch,
        following=played_again.code if played_again else moved_on or _game_after(view),
        again=next_step.again(view) if is_seated and view.reviewable and not is_people else None,
        next_step=next_step.after_match(view),
    )


def _milliseconds_left(view: MatchView) -> int | None:
    if view.deadline is None:
        return None
    return max(0, round((view.deadline - timezone.now()).total_seconds() * 1000))


def _money(view: MatchView, code: str) -> Money:
    session = series.session(code, view.viewer_id, view.format)
    return Money(
        session,
        is_current=view.active or series.moved_money_last(view.id, view.seats[0].player_id),
        gain=view.payout - view.stake,
        purse_before=session.purse - view.payout,
        balance_before=session.balance - view.payout,
    )


def _status(view: MatchView) -> str:
    if not view.active:
        return ""
    if view.legal and view.mode != Mode.HOTSEAT:
        return _("Your move")
    if len(view.awaited) == 2:
        return _("Both are choosing")
    text = _("%(name)s to move") if view.legal else _("Waiting for %(name)s")
    return text % {"name": view.seats[view.awaited[0]].name}


def _game_after(view: MatchView) -> str | None:
    """Returns the game to go on to: the latest while the series goes on, or else the next."""
    goes_on = view.next and view.series and view.series.status == Status.ACTIVE
    return view.series.games[-1][0] if view.series and goes_on else view.next
