"""Every change of a balance, each with its line in the ledger."""

from typing import Any

from games.models import LedgerEntry, Player, Seat, Series, Status
from games.models.statements import lock_player
from games.play import standings
from games.play.transaction import must_be_writing, notify, writing
from games.rules import betting
from games.rules.errors import Conflict, Illegal, Invalid

Kind = LedgerEntry.Kind
LARGEST_ADJUSTMENT = 1_000_000_000_000
LONGEST_REASON = 200


def post(player: Player, kind: str, amount: int, **details: Any) -> LedgerEntry:
    """Changes a balance and adds its ledger entry. The caller holds the player's lock."""
    must_be_writing()
    player.balance += amount
    player.save(update_fields=["balance"])
    standings.post_balance(player)
    return player.ledger.create(kind=kind, amount=amount, balance_after=player.balance, **details)


def take_stake(player: Player, seat: Seat, session: Series) -> None:
    post(player, Kind.STAKE, -seat.stake, seat=seat)
    session.purse -= seat.stake
    session.save(update_fields=["purse"])


def review_session(player: Player) -> None:
    """Caps the open purse at the changed balance, and ends the session if too little is left."""
    must_be_writing()
    notify(f"player:{player.pk}")
    session = player.open_purse()
    if session is None:
        return
    session.purse = min(session.purse, player.balance)
    if not player.staked_game():
        close_if_over(session, games_played=session.matches.count())
    session.save(update_fields=["purse", "status"])


def close_if_over(session: Series, *, games_played: int) -> None:
    """Marks a finished session as over. A trial ends here only when its purse is empty."""
    if session.kind == Series.Kind.TRIAL:
        is_over = session.purse < betting.UNIT
    else:
        is_over = betting.session_over(games_played=games_played, purse=session.purse)
    if is_over:
        session.status = Status.FINISHED


def refill(*, player_id: int) -> LedgerEntry:
    with writing():
        player = lock_player(player_id)
        if player.balance >= betting.UNIT:
            raise Conflict("not_broke", unit=betting.UNIT)
        if player.staked_game():
            raise Conflict("game_under_way")
        return post(player, Kind.REFILL, betting.REFILL)


def adjust(
    *,
    player_id: int,
    amount: int,
    reason: str,
    by_id: int | None = None,
    last_entry_id: int | None = None,
) -> None:
    """Changes a balance for staff, but refuses to repeat a change made since `last_entry_id`.

    That is the newest ledger line that staff saw, so it tells a resent form from a new one.
    """
    reason = checked_reason(reason)
    if not betting.UNIT <= abs(amount) <= LARGEST_ADJUSTMENT:
        raise Illegal("adjustment_size", least=betting.UNIT, most=LARGEST_ADJUSTMENT)
    betting.check_money(abs(amount))
    with writing():
        player = lock_player(player_id)
        same = player.ledger.filter(kind=Kind.ADJUSTMENT, amount=amount, reason=reason)
        if last_entry_id is not None and same.filter(pk__gt=last_entry_id).exists():
            raise Conflict("already_adjusted")
        if player.balance + amount < 0:
            raise Illegal("balance_too_low", balance=player.balance)
        post(player, Kind.ADJUSTMENT, amount, reason=reason, by_id=by_id)
        review_session(player)


def checked_reason(reason: str) -> str:
    reason = reason.strip()
    if not reason:
        raise Invalid("reason_needed")
    if len(reason) > LONGEST_REASON:
        raise Invalid("entry_too_long", most=LONGEST_REASON)
    return reason
