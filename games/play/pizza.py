"""Starting Poisoned Pizza against the computer or on one screen, and practising."""

from collections.abc import Iterable

from django.db.models import Q
from django.utils import timezone

from games import hooks
from games.models import Game, Match, Mode, Opponent, Player, Result, Seat, Status
from games.models.record import Record
from games.play import deals, endings, matches, records, standings, transaction
from games.play.transaction import lock_player, writing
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
    merge_double_click: bool = False,
    bites: Iterable[int] = (),
    chefs_menu: bool = False,
) -> Record:
    """Choosing the pile or the starter against the computer makes it a practice game."""
    if opponent not in OPPONENTS:
        raise Invalid("unknown_option")
    menu = deals.draw_menu() if chefs_menu else bites
    game = pizza.deal(pizza.random_pile(transaction.rng) if pile is None else pile, max_bite, menu)
    mode = Mode.COMPUTER if pile is None and first is None else Mode.PRACTICE
    if opponent == Opponent.HOTSEAT:
        mode = Mode.HOTSEAT
    else:
        names = ("", "")
    match = Match(mode=mode, pile_chosen=pile is not None, starter_chosen=first is not None)
    deals.lay(match, game)
    seats = [Seat(player_id=player_id, name=names[0]), Seat(bot=opponent, name=names[1])]
    with writing():
        player = lock_player(player_id)
        if merge_double_click and (
            twin := _just_started(player, match, seats, pile, first, chefs_menu)
        ):
            return twin
        records.check_can_start(player)
        if not (transaction.rng.random() < 0.5 if first is None else first):
            seats.reverse()
        return deals.take_seats(match, seats)


def retry(*, player_id: int, code: str, turn: int) -> Record:
    """A practice game against the perfect computer, from just before `turn` of a finished one."""
    with writing():
        original = records.lock(code)
        hooks.admit(original, player_id)
        if not original.is_pizza:
            raise Illegal("not_pizza")
        if original.match.active:
            raise Conflict("not_finished")
        if original.match.series and original.match.series.status == Status.ACTIVE:
            raise Conflict("pair_not_over")
        player = lock_player(player_id)
        record = _position_before(original, turn, player_id)
        twin = _just_started(player, record.match, record.seats, record.match.pile, None)
        if twin and twin.steps == record.steps:
            return twin
        records.check_can_start(player)
        practice = records.create(record.match, record.seats)
        matches.continue_pizza(practice, record.pizza(), record.steps)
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
        turn = record.last_choice(seat)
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


def _position_before(original: Record, turn: int, player_id: int) -> Record:
    match = Match(
        game=Game.PIZZA,
        mode=Mode.PRACTICE,
        pile=original.match.pile,
        max_bite=original.match.max_bite,
        menu=original.match.menu,
        # A position that the original had itself copied comes from where that came from.
        origin_id=(turn - 1 <= original.match.inherited_moves and original.match.origin_id)
        or original.match.pk,
        inherited_moves=turn - 1,
    )
    if original.match.venue:
        # A practice game is public, and would show who played the moves that it copies.
        match.origin_id = None
    seats = [Seat(player_id=player_id), Seat(bot=Opponent.PERFECT)]
    record = Record(match, seats if turn % 2 else seats[::-1], original.steps[: max(turn - 1, 0)])
    game = record.pizza()
    if game.turn != turn or not game.has_choice:
        raise Illegal("no_such_position")
    return record


def _just_started(
    player: Player,
    wanted: Match,
    seats: list[Seat],
    pile: int | None,
    first: bool | None,
    any_menu: bool = False,
) -> Record | None:
    """The game that the first click of a double click made, if nobody has moved in it."""
    same_bites = Q(match__max_bite=wanted.max_bite, match__menu=wanted.menu)
    own = player.seats.filter(
        ~Q(match__menu="") if any_menu else same_bites,
        result=Result.OPEN,
        match__mode=wanted.mode,
        match__venue="",
        match__inherited_moves=wanted.inherited_moves,
        match__created_at__gt=timezone.now() - records.DOUBLE_CLICK,
    ).last()
    if own is None or pile not in (None, own.match.pile) or first not in (None, own.index == 0):
        return None
    record = Record.of(own.match)
    same_table = {(s.bot, s.name) for s in record.seats} == {(s.bot, s.name) for s in seats}
    return record if same_table and record.last_choice(own.index) is None else None
