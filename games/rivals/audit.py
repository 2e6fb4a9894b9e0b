"""Checks each trial against its rival's rules. The core replays its games and adds up its money."""

from collections.abc import Iterator

from games.models import Ending, Player, Result, Seat, Series, Status
from games.models.history import board_faults
from games.rivals import ladder, queries
from games.rivals.models import BOARD, Trial
from games.rivals.rules.court import Court
from games.rules.king_and_slave import SLAVE


def faults() -> Iterator[str]:
    trials = Trial.objects.select_related("series").prefetch_related("series__matches__seats")
    for trial in trials.order_by("pk").iterator(200):
        yield from (f"Trial {trial.series.code}: {fault}." for fault in _trial_faults(trial))
    orphans = Series.objects.filter(kind=Series.Kind.TRIAL, trial=None)
    yield from (f"Trial {series.code}: it has no rival." for series in orphans)
    due = {player for player, n in queries.beaten_by_each().items() if n == len(ladder.RIVALS)}
    crowned = set(Player.objects.filter(is_crowned=True).values_list("pk", flat=True))
    for player in sorted(due ^ crowned):
        yield f"Player {player}: their crown does not go with the rivals that they have beaten."
    beaten = queries.beaten_by_each(player__user__is_guest=False)
    yield from board_faults([BOARD], {(player, BOARD): n for player, n in beaten.items()})


def _trial_faults(trial: Trial) -> Iterator[str]:
    rules = ladder.rules_of(trial.rival)
    games = sorted(trial.series.matches.all(), key=lambda match: match.number)
    own = [seat for match in games for seat in match.seats.all() if not seat.bot]
    if any((seat.player_id, seat.against) != (trial.player_id, trial.rival) for seat in own):
        yield "one of its games has other players"
    is_void = trial.series.status == Status.ABORTED
    if any((match.ending == Ending.VOIDED) != is_void for match in games):
        yield "it is voided only in part"
    if isinstance(rules, Court):
        if trial.series.opening_purse != rules.purse or trial.habit not in rules.habits:
            yield "its purse or its habit is not this rival's"
        if any((seat.side, seat.multiplier) != (SLAVE, rules.pays) for seat in own):
            yield "one of its bets is not the court's"
    elif any(game.pile not in rules.piles or bool(game.menu) != rules.has_menus for game in games):
        yield "one of its deals is not this rival's"
    if not is_void:
        yield from _result_faults(trial, rules, own)


def _result_faults(trial: Trial, rules: ladder.Rules, own: list[Seat]) -> Iterator[str]:
    """Checks a trial's status against its games. An undecided one may be lost, by leaving."""
    over = [seat for seat in own if seat.result != Result.OPEN]
    if isinstance(rules, Court):
        # Staff's corrections may have shrunk the purse. With a stake down, it may be empty.
        result = rules.result(trial.series.purse, len(over)) if over == own else None
    else:
        result = rules.result([seat.result == Result.WON for seat in over])
    allowed = {True: ["won"], False: ["lost"], None: ["active", "lost"]}[result]
    if trial.status not in allowed or len(own) > rules.games:
        yield f"it is {trial.status} after {len(own)} games, which its rules do not give"
