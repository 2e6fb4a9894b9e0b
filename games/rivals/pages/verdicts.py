"""Puts into words what went wrong in a lost trial, and the habit that a rival confesses."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.models import Ending
from games.queries.matches import judgements, load
from games.rivals.queries import TrialView
from games.rivals.rules.blame import GAMES_TO_WATCH, Cause, blame
from games.rivals.rules.court import AFTER_KING, FAVOURITE, Court, Habit, Seen
from games.rules import review
from games.rules.pizza import Pizza
from games.rules.solver import solve
from games.templatetags.table_talk import percent, won


class Verdict(NamedTuple):
    title: str
    text: str
    # The lesson that would have helped, if it is not the rival's own.
    lesson: str = ""
    # The game whose review shows it.
    game: str = ""


def of(trial: TrialView) -> Verdict:
    if isinstance(trial.rules, Court) and trial.habit:
        return _at_court(trial, trial.rules, trial.habit)
    return _in_the_kitchen(trial)


def confession(court: Court, habit: Habit, games: list[Seen]) -> tuple[str, str]:
    """Returns the rival's habit in their own words, and a note on the games that showed it."""
    if habit.kind == FAVOURITE:
        words = _("My king's favourite was round %(k)s.")
    elif habit.kind == AFTER_KING:
        words = _("I took my king's last round, and counted %(k)s on from it.")
    elif habit.k:
        words = _("I took the round in which the last game ended, and counted %(k)s on from it.")
    else:
        words = _("I sent my king in the very round in which the last game ended.")
    named = zip(habit.rounds_for(games), games, strict=True)
    kept = [str(number) for number, (due, game) in enumerate(named, 1) if due == game.king]
    if len(kept) > 1:
        proof = _("The games that gave it away: %(games)s.") % {"games": ", ".join(kept)}
    else:
        proof = _("Too few games showed it to give it away.")
    usually = _(
        "This rival follows a habit %(share)s of the time, and draws it by lot for each trial."
    )
    return words % {"k": habit.k}, f"{proof} {usually % {'share': percent(float(court.follows))}}"


def shortfall(trial: TrialView, court: Court) -> str:
    """Says how far from the target a lost trial ended."""
    if not trial.purse:
        text = _("The purse is empty. The target was %(target)s.")
    elif len(trial.bets) >= court.games:
        text = _("The games ran out at %(purse)s, which is %(short)s short of %(target)s.")
    else:
        text = _("The purse ended at %(purse)s, which is %(short)s short of %(target)s.")
    amounts = {"purse": trial.purse, "short": court.target - trial.purse, "target": court.target}
    return text % {name: won(amount) for name, amount in amounts.items()}


def _left() -> Verdict:
    return Verdict(_("Ended early"), _("This trial ended before its games had decided it."))


def _in_the_kitchen(trial: TrialView) -> Verdict:
    last = load(trial.games[-1], trial.player_id) if trial.games else None
    if last is None or last.seat is None or last.winner == last.seat:
        return _left()
    assert isinstance(last.state, Pizza)
    facts: dict[str, object] = {"game": last.number, "pile": last.pile}
    could_win = solve(last.state).wins == (last.state.mover == last.seat)
    if last.ending == Ending.RESIGNED and could_win:
        title, text = _("Resignation"), _("You resigned game %(game)s in a winning position.")
    elif slip := review.last_blunder(judgements(last), last.seat):
        title = _("A wrong bite")
        text = _(
            "In game %(game)s you could have won with %(left)s pizzas left, by eating %(good)s. "
            "You ate %(bite)s."
        )
        facts |= {"left": slip.before.left, "good": slip.winning[-1], "bite": slip.bite}
    elif last.seat == 0:
        title = _("The wrong side")
        text = _(
            "In game %(game)s you chose to start. With those bites, whoever starts on %(pile)s "
            "pizzas loses against best play."
        )
    else:
        title = _("The wrong side")
        text = _(
            "In game %(game)s you let your rival start. With those bites, whoever starts on "
            "%(pile)s pizzas can always win."
        )
    return Verdict(title, text % facts, game=last.id)


def _at_court(trial: TrialView, court: Court, habit: Habit) -> Verdict:
    cause, number = blame(court, habit, trial.bets, trial.purse)
    if cause == Cause.LEFT:
        return _left()
    if cause == Cause.TIMID:
        text = _(
            "Too many games went by on small stakes. Once you have read the habit, stake more."
        )
        return Verdict(_("Too careful"), text, "stakes")
    bet = trial.bets[number - 1]
    facts = {
        "game": number,
        "stake": won(bet.stake),
        "king": bet.seen.king,
        "due": habit.rounds_for(trial.seen)[number - 1],
        "watch": GAMES_TO_WATCH,
    }
    if cause == Cause.RESIGNED:
        return Verdict(
            _("Resignation"), _("You gave up %(stake)s by resigning game %(game)s.") % facts
        )
    if cause == Cause.MISREAD:
        text = _("In game %(game)s the habit pointed to round %(due)s, and you played for another.")
        return Verdict(_("A wrong reading"), text % facts, "mixing")
    if cause == Cause.TOO_EARLY:
        text = _(
            "You lost %(stake)s in game %(game)s, too early to be sure of any habit. Watch "
            "%(watch)s games for the smallest stake first."
        )
        return Verdict(_("A rash stake"), text % facts, "stakes")
    if cause == Cause.ALL_IN:
        text = _(
            "In game %(game)s you staked everything, with games to spare. Even a good reading "
            "fails now and then, so keep enough to go on."
        )
        return Verdict(_("A rash stake"), text % facts, "stakes")
    if facts["due"] == facts["king"]:
        text = _(
            "In game %(game)s you went by the games before it, but they fitted another habit at "
            "least as well as the true one."
        )
    else:
        text = _(
            "In game %(game)s your play fitted what the games had shown, but the rival broke the "
            "habit and sent the king in round %(king)s."
        )
    return Verdict(_("Bad luck"), text % facts)
