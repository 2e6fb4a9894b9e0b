"""The money of a King and Slave session, in whole won."""

from fractions import Fraction

from games.rules.errors import Illegal
from games.rules.king_and_slave import KING, SLAVE

UNIT = 100
GAMES_PER_SESSION = 3
MULTIPLIER = {KING: 2, SLAVE: 10}
GRANT = 100_000
REFILL = 10_000
# Both bets favour the player, so without a limit a balance would outgrow a 64-bit integer.
TABLE_LIMIT = 1_000_000


def check_money(amount: int) -> None:
    if amount < 0:
        raise Illegal("amount_negative")
    if amount % UNIT:
        raise Illegal("amount_unit", unit=UNIT)


def check_purse(purse: int, balance: int) -> None:
    check_money(purse)
    if purse > TABLE_LIMIT:
        raise Illegal("purse_over_limit", most=TABLE_LIMIT)
    if purse > balance:
        raise Illegal("purse_over_balance", most=balance)


def check_stake(stake: int, purse: int) -> None:
    check_money(stake)
    if stake < UNIT:
        raise Illegal("stake_too_small", least=UNIT)
    if stake > purse:
        raise Illegal("stake_over_purse", most=purse)


def payout(stake: int, multiplier: int, *, won: bool) -> int:
    """Returns what a bet pays back, stake included."""
    return stake * multiplier if won else 0


def session_over(*, games_played: int, purse: int) -> bool:
    return games_played >= GAMES_PER_SESSION or purse < UNIT


def win_chance(side: str, cards: int) -> Fraction:
    """Returns a side's chance to win. The slave needs both special cards in the same round."""
    meeting = Fraction(1, cards)
    return meeting if side == SLAVE else 1 - meeting


def expected_gain(side: str, stake: int, multiplier: int, cards: int) -> int:
    return round(win_chance(side, cards) * payout(stake, multiplier, won=True)) - stake
