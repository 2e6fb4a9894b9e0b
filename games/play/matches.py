"""Making a move and resigning, in either game and against anyone."""

from games.models import Ending, Mode
from games.models.record import Record, Step
from games.play import clocks, endings, records, transaction
from games.play.transaction import writing
from games.rules import bots, fairness
from games.rules.errors import Conflict
from games.rules.king_and_slave import BEATS
from games.rules.pizza import Pizza
from games.rules.typed import read_count, read_word


def move(*, player_id: int, code: str, turn: int, action: int | str) -> Record:
    """Makes a move. One that is already stored succeeds again, and changes nothing."""
    # SQLite has one writer, so what is read before queueing is time saved for everyone.
    seen = Record.find(code)
    with writing():
        record, seat = records.lock_as_player(code, player_id, seen)
        if isinstance(action, str):
            action = read_count(action) if record.is_pizza else read_word(action, BEATS)
        timed_out = clocks.enforce(record)
        own = (0, 1) if record.match.mode == Mode.HOTSEAT else (seat,)
        if any(Step(turn, each, str(action)) in record.steps for each in own):
            return record
        if not timed_out:
            _check_turn(record, seat, turn)
            step = Step(turn, seat, str(action))
            if record.is_pizza:
                continue_pizza(record, record.pizza().play(int(action)), [step])
            else:
                _play_card(record, step)
            return record
    # Outside the transaction, or this error would undo the timeout that it reports.
    raise Conflict("time_ran_out")


def resign(*, player_id: int, code: str, only_if_free: bool = False) -> Record:
    """Resigns, or calls the game off if `Record.awaits_first_moves` allows that.

    With `only_if_free` it refuses to resign, since the rival's move may have crossed the request.
    """
    with writing():
        record, seat = records.lock_as_player(code, player_id)
        clocks.enforce(record)
        if record.match.active and record.awaits_first_moves():
            record.match.left_by = seat
            endings.conclude(record, None, Ending.NO_SHOW)
        elif record.match.active and only_if_free:
            raise Conflict("no_longer_free")
        elif record.match.active:
            endings.conclude(record, 1 - seat, Ending.RESIGNED)
    if record.match.ending not in (Ending.RESIGNED, Ending.NO_SHOW) or record.match.winner == seat:
        raise Conflict("game_over")
    return record


def continue_pizza(record: Record, game: Pizza, steps: list[Step]) -> None:
    """Stores `steps`, which led to `game`, with the forced steps and the computer's reply."""
    while bites := _automatic_bites(record, game):
        for bite in bites:
            steps.append(Step(game.turn, game.mover, str(bite)))
            game = game.play(bite)
    records.append(record, steps)
    _close_turn(record, game.winner, Ending.POISON)


def _automatic_bites(record: Record, game: Pizza) -> tuple[int, ...]:
    """Returns the forced steps or the computer's bite: none at the end, or if a person chooses."""
    if game.over or game.forced:
        return game.forced
    strategy = bots.STRATEGIES.get(record.seats[game.mover].bot)
    return (strategy(game, transaction.rng),) if strategy else ()


def _check_turn(record: Record, seat: int, turn: int) -> None:
    if not record.match.active:
        raise Conflict("game_over")
    current = record.state().turn
    if turn > current:
        raise Conflict("future_turn")
    if turn < current or (seat not in record.awaited() and not record.is_pizza):
        raise Conflict("stale_turn")
    if seat not in record.awaited():
        raise Conflict("not_your_turn")


def _play_card(record: Record, step: Step) -> None:
    game = record.card_game()
    game.check(step.seat, step.action)
    steps = [step]
    if record.match.secret:
        card = game.planned_card(record.computer_seat, fairness.sealed_round(record.match.secret))
        steps.append(Step(step.turn, record.computer_seat, card))
    records.append(record, steps)
    if len(record.awaited()) == 1:
        # The other card is still to come, on the clock that both players share.
        records.save(record)
    else:
        _close_turn(record, record.card_game().winner, Ending.CARDS)


def _close_turn(record: Record, winner: int | None, ending: str) -> None:
    if winner is None:
        records.wind_clock(record)
        records.save(record)
    else:
        endings.conclude(record, winner, ending)
