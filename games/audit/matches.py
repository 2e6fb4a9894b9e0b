from collections import Counter
from collections.abc import Iterator
from functools import reduce
from itertools import groupby

from django.db.models import Prefetch

from games.models import Ending, Match, Move, Opponent, Seat, Series, Status, weeks
from games.models.history import board_faults, counted_wins
from games.models.record import Record, Step
from games.rules import bots, duel, fairness
from games.rules.errors import GameError
from games.rules.pizza import Pizza
from games.terminal import progress

_PLAYED_OUT = (Ending.POISON, Ending.CARDS)


def faults() -> Iterator[str]:
    everything = Match.objects.order_by("pk").prefetch_related(
        Prefetch("seats", Seat.objects.order_by("index")),
        Prefetch("moves", Move.objects.order_by("turn", "seat")),
    )
    for match in progress.counted("Replaying matches", everything.iterator(500), everything.count):
        steps = [Step(move.turn, move.seat, move.action) for move in match.moves.all()]
        try:
            found = list(_match_faults(Record(match, list(match.seats.all()), steps)))
        except (GameError, ValueError, IndexError) as error:
            found = [f"its moves do not replay ({error})"]
        yield from (f"Match {match.code}: {fault}." for fault in found)
    progress.stage("Checking duels, pairs and boards")
    yield from _duel_faults()
    yield from _pair_faults()
    wins = counted_wins().filter(player__user__is_guest=False).values_list("player", "against")
    yield from board_faults(bots.LEVELS, Counter(wins.iterator()))
    yield from board_faults(map(weeks.this_weeks, (weeks.WINS, weeks.WINNINGS)), weeks.earned())


def _match_faults(record: Record) -> Iterator[str]:
    match, state = record.match, record.state()
    if record.is_pizza:
        bites = (int(step.action) for step in record.steps)
        state = reduce(Pizza.play, bites, record.first_pizza())
    if not _in_turn(record):
        yield "its moves are out of turn"
    stored = match.winner if match.ending in _PLAYED_OUT else None
    if stored != state.winner and match.ending != Ending.VOIDED:
        yield f"the winner is stored as {stored}, but the moves give {state.winner}"
    if match.active == bool(match.ending):
        yield f"it is {match.status}, with the ending {match.ending!r}"
    if match.to_move != record.to_move():
        yield "it names the wrong seat to move"
    for seat in record.seats:
        rival = record.seats[1 - seat.index].bot or Opponent.PERSON
        if (seat.result, seat.against) != (record.result_for(seat.index), rival):
            yield f"seat {seat.index} is stored as {seat.result} against {seat.against}"
    if (match.deadline is not None) != bool(match.active and match.seconds_per_move):
        yield "its deadline does not fit its clock"
    has_computer = any(seat.bot for seat in record.seats)
    if has_computer and not record.is_pizza and not _kept_commitment(record):
        yield "the computer's cards break its commitment"


def _in_turn(record: Record) -> bool:
    places = [(step.turn, step.seat) for step in record.steps]
    if record.is_pizza:
        return places == [(index + 1, index % 2) for index in range(len(places))]
    return [turn for turn, _ in places] == [index // 2 + 1 for index in range(len(places))]


def _kept_commitment(record: Record) -> bool:
    computer = record.seats[record.computer_seat]
    sealed, special = fairness.sealed_round(record.match.secret), computer.side
    played = (step for step in record.steps if step.seat == computer.index)
    return all((step.action == special) == (step.turn == sealed) for step in played)


def _duel_faults() -> Iterator[str]:
    games = Match.objects.filter(series__kind=Series.Kind.DUEL).select_related("series")
    for series, group in groupby(games.order_by("series", "number").iterator(), lambda m: m.series):
        played = list(group)
        last = played[-1]
        expected = (last.status, last.winner)
        if last.ending == Ending.CARDS:
            winners = [match.winner for match in played if match.winner is not None]
            status = Status.FINISHED if duel.over(winners) else "missing its next game"
            expected = (status, duel.winner(winners))
        if series and (series.status, series.winner) != expected:
            yield f"Duel {series.code}: it should be {expected[0]}, with the winner {expected[1]}."


def _pair_faults() -> Iterator[str]:
    games = Match.objects.filter(series__kind=Series.Kind.PAIR).select_related("series")
    in_order = games.order_by("series", "number").prefetch_related("seats").iterator(500)
    for series, group in groupby(in_order, lambda match: match.series):
        assert series is not None
        for fault in _faults_of_pair(series, list(group)):
            yield f"Pair {series.code}: {fault}."


def _faults_of_pair(pair: Series, games: list[Match]) -> Iterator[str]:
    first, last = games[0], games[-1]
    seated = [{seat.index: seat.player_id for seat in game.seats.all()} for game in games]
    goes_on = first.ending in (*_PLAYED_OUT, Ending.RESIGNED)
    if first.ending != Ending.VOIDED and len(games) != 1 + goes_on:
        yield f"it has {len(games)} games"
    if len({(game.pile, game.max_bite, game.menu) for game in games}) > 1:
        yield "its games have different deals"
    if len({seats[0] for seats in seated}) < len(games):
        yield "one player started both games"
    winners = {seats.get(game.winner) for game, seats in zip(games, seated, strict=True)}  # type: ignore[arg-type]
    expected = (last.status, last.winner if len(winners) == 1 else None)
    if (pair.status, pair.winner) != expected:
        yield f"it should be {expected[0]}, with the winner {expected[1]}"
