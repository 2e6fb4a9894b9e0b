"""Starting Poisoned Pizza against the computer or on one screen, and practising."""

from collections.abc import Iterable

from games.models import Mode, Opponent, Seat, Status
from games.models.codes import Format
from games.models.record import Record
from games.models.statements import lock_player
from games.play import deals, endings, matches, records, standings, transaction
from games.play.transaction import writing
from games.rules import bots, pizza
from games.rules.errors import Conflict, Illegal, Invalid

OPPONENTS = (*bots.LEVELS, Opponent.HOTSEAT.value)


def start(
    *,
    player_id: int,
    opponent: str,
    pile: int | None = None,
    first: bool | None = None,
    max_bite: int = pizza.CLASSIC_BITE,
    names: tuple[str, str] = ("", ""),
    bites: Iterable[int] = (),
    chefs_menu: bool = False,
) -> Record:
    """Starts a pizza game. Choosing the pile or starter against a computer makes it practice."""
    if opponent not in OPPONENTS:
        raise Invalid("unknown_option")
    menu = deals.draw_menu() if chefs_menu else bites
    game = pizza.deal(pizza.random_pile(transaction.rng) if pile is None else pile, max_bite, menu)
    chosen = {"pile_chosen": pile is not None, "starter_chosen": first is not None}
    mode = Mode.PRACTICE if any(chosen.values()) else Mode.COMPUTER
    seats = [Seat(player_id=player_id), Seat(bot=opponent)]
    if opponent == Opponent.HOTSEAT:
        mode, (seats[0].name, seats[1].name) = Mode.HOTSEAT, names
    if not (transaction.rng.random() < 0.5 if first is None else first):
        seats.reverse()
    with writing():
        records.check_can_start(lock_player(player_id))
        return deals.start(game, seats, mode=mode, **chosen)


def retry(*, player_id: int, code: str, turn: int) -> Record:
    """Starts a practice game against the perfect computer, just before `turn` of a finished one."""
    with writing():
        original = records.lock(code)
        original.admit(player_id)
        _check_can_be_practised(original)
        copied = original.steps[: max(turn - 1, 0)]
        game = Record(original.match, original.seats, copied).pizza()
        if game.turn != turn or not game.has_choice:
            raise Illegal("no_such_position")
        records.check_can_start(lock_player(player_id))
        seats = [Seat(player_id=player_id), Seat(bot=Opponent.PERFECT)]
        practice = deals.start(
            original.first_pizza(),
            seats if turn % 2 else seats[::-1],
            mode=Mode.PRACTICE,
            origin_id=_origin(original, len(copied)),
            inherited_moves=len(copied),
        )
        matches.continue_pizza(practice, game, copied)
        return practice


def undo(*, player_id: int, code: str, version: int) -> Record:
    """Takes back the player's last choice and all that followed, even the game's end."""
    with writing():
        record, seat = records.lock_as_player(code, player_id)
        match = record.match
        if match.mode != Mode.PRACTICE or match.status == Status.ABORTED:
            raise Illegal("not_practice")
        if version != match.version:
            raise Conflict("stale_turn")
        turn = record.undoable_turn(seat)
        if turn is None:
            raise Illegal("nothing_to_undo")
        player = lock_player(player_id)
        if not match.active:
            records.check_can_start(player)
        match.moves.filter(turn__gte=turn).delete()
        del record.steps[turn - 1 :]
        endings.reopen(record)
        standings.post_balance(player)
        return record


def _check_can_be_practised(original: Record) -> None:
    if not original.is_pizza:
        raise Illegal("not_pizza")
    if original.match.active:
        raise Conflict("not_finished")
    pair = original.match.series if original.format == Format.PAIR else None
    if pair and pair.status == Status.ACTIVE:
        raise Conflict("pair_not_over")
    original.venue.check_reviewable(original.match.code)


def _origin(original: Record, copied: int) -> int | None:
    # If the original had itself copied all these moves, the origin is the game it copied.
    match = original.match
    return (copied <= match.inherited_moves and match.origin_id) or match.pk
