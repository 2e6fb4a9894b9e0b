"""How a match ended, in words for one viewer."""

from dataclasses import dataclass
from functools import partial

from django.utils.translation import gettext as _

from games.models import Ending, Mode, Status
from games.models.codes import Format
from games.queries.matches import MatchView
from games.rules.pizza import SKIP


@dataclass(frozen=True)
class Outcome:
    # "won", "lost" or "neutral".
    tone: str
    title: str
    detail: str
    # False when the last move, which the table shows, already says it.
    is_news: bool = True


def outcome(view: MatchView) -> Outcome | None:
    if view.active:
        return None
    if view.winner is None:
        title = _("Game voided") if view.ending == Ending.VOIDED else _("Game aborted")
        return Outcome("neutral", title, _why_aborted(view))
    whole = view.series if view.format in (Format.PAIR, Format.DUEL) and not view.next else None
    ends_whole = whole is not None and whole.status == Status.FINISHED
    winner = whole.winner if whole and ends_whole else view.winner
    if winner is None and view.format == Format.PAIR:
        return Outcome("neutral", _("The pair is drawn 1–1"), _why_lost(view, view.winner))
    if winner is None:
        return Outcome("neutral", _("The duel is drawn"), _("Nobody won both games of a pair."))
    own_seat = None if view.mode == Mode.HOTSEAT else view.seat
    tone = "neutral" if own_seat is None else "won" if own_seat == winner else "lost"
    if ends_whole and view.format == Format.PAIR:
        titles = [_("You win the pair"), _("You lose the pair"), _("%(name)s wins the pair")]
    elif ends_whole:
        titles = [_("You win the duel"), _("You lose the duel"), _("%(name)s wins the duel")]
    elif _wins_a_trial(view):
        titles = [_("You win the trial")] * 2 + [_("%(name)s wins the trial")]
    elif view.next or view.format == Format.TRIAL:
        titles = [
            _("You win game %(number)s"),
            _("You lose game %(number)s"),
            _("%(name)s wins game %(number)s"),
        ]
    else:
        titles = [_("You win"), _("You lose"), _("%(name)s wins")]
    title = titles[["won", "lost", "neutral"].index(tone)] % {
        "name": view.seats[winner].name,
        "number": view.number,
    }
    is_news = view.ending != Ending.POISON or _skipped(view)
    return Outcome(tone, title, _why_lost(view, view.winner), is_news)


def _wins_a_trial(view: MatchView) -> bool:
    trial = view.series if view.format == Format.TRIAL else None
    return trial is not None and trial.winner is not None and view.number == len(trial.games)


def _skipped(view: MatchView) -> bool:
    return any(move.action == str(SKIP) for move in view.moves)


def _why_aborted(view: MatchView) -> str:
    if view.ending == Ending.VOIDED:
        return f"{_('Staff voided this game.')} {view.void_reason}".strip()
    if told := view.venue.explain(view.ending, view.viewer_id):
        return told
    if view.ending == Ending.BOTH_LATE:
        return _("Both players ran out of time. It is not rated.")
    if view.left_by is not None:
        return view.seats[view.left_by].tell(
            _("You left before both had moved. It is not rated."),
            _("%(name)s left before both had moved. It is not rated."),
        )
    if view.missed_by is not None:
        return view.seats[view.missed_by].tell(
            _("You never moved. It is not rated."), _("%(name)s never moved. It is not rated.")
        )
    # Older games did not keep who it was.
    return _("It ended before both had moved. It is not rated.")


def _why_lost(view: MatchView, winning_seat: int) -> str:
    winner, loser = view.seats[winning_seat], view.seats[1 - winning_seat]
    tell = partial(loser.tell, winner=winner.name, loser=loser.name)
    if view.ending == Ending.RESIGNED:
        return tell(_("You resigned."), _("%(loser)s resigned."))
    if view.ending == Ending.TIMEOUT and view.format == Format.PAIR and view.number == 1:
        return tell(
            _("You ran out of time, and so lose the second game too."),
            _("%(loser)s ran out of time, and so loses the second game too."),
        )
    if view.ending == Ending.TIMEOUT:
        return tell(_("You ran out of time."), _("%(loser)s ran out of time."))
    if view.ending == Ending.LEFT_ROOM and loser.is_you:
        return view.venue.explain(view.ending, view.viewer_id)
    if view.ending == Ending.LEFT_ROOM:
        return winner.tell(
            _("Your opponent is no longer in the room."),
            _("The opponent of %(winner)s is no longer in the room."),
            winner=winner.name,
        )
    if view.ending == Ending.CARDS:
        return ""
    if not _skipped(view):
        return tell(_("You ate the poison."), _("%(loser)s ate the poison."))
    if winner.is_you:
        text = _("You could not repeat the 1 and were skipped, so %(loser)s ate the poison.")
        return text % {"loser": loser.name}
    return tell(
        _("%(winner)s could not repeat the 1 and was skipped, so you ate the poison."),
        _("%(winner)s could not repeat the 1 and was skipped, so %(loser)s ate the poison."),
    )
