"""Why a trial at court was lost: a wrong reading, a rash stake, or bad luck."""

from collections import defaultdict
from enum import Enum, auto
from typing import NamedTuple

from games.rivals.rules.court import Court, Habit, Seen

# This many games mostly show a habit, and in the last few there is nothing to save money for.
GAMES_TO_WATCH, LAST_CHANCES = 4, 2
# Shares of a purse: the first is little to have lost, and the second is much to stake.
_TRIFLE, _BOLD = 1 / 4, 1 / 3


class Cause(Enum):
    TOO_EARLY = auto()
    ALL_IN = auto()
    MISREAD = auto()
    UNLUCKY = auto()
    RESIGNED = auto()
    TIMID = auto()
    LEFT = auto()


class Bet(NamedTuple):
    seen: Seen
    # The round in which the player's slave was played, if it was.
    slave: int | None
    resigned: bool
    stake: int
    purse_before: int

    @property
    def won(self) -> bool:
        return self.slave == self.seen.king

    def was_for(self, round_number: int) -> bool:
        """Whether the cards that were played leave that round possible as the player's plan."""
        return self.slave == round_number if self.slave else self.seen.ended < round_number


class Blame(NamedTuple):
    cause: Cause
    # The game that shows it best, from 1.
    game: int = 0


def blame(court: Court, habit: Habit, bets: list[Bet], purse: int) -> Blame:
    """Finds the cause that cost the most money. `purse` is what was left at the end."""
    ran_out = len(bets) >= court.games
    if not ran_out and purse >= court.purse * (1 - _TRIFLE):
        return Blame(Cause.LEFT)
    lost = defaultdict[Cause, dict[int, int]](dict)
    for number, bet in enumerate(bets, 1):
        if not bet.won:
            lost[_cause(court, habit, bets[:number])][number] = bet.stake
    if not _lost_what_it_needed(court, bets, purse):
        return Blame(Cause.TIMID if ran_out else Cause.LEFT)
    worst = max(lost, key=lambda cause: sum(lost[cause].values()))
    return Blame(worst, max(lost[worst], key=lost[worst].__getitem__))


def _lost_what_it_needed(court: Court, bets: list[Bet], purse: int) -> bool:
    """Whether the lost games cost a real part of the money, or one of them had a bold stake."""
    lost = [bet for bet in bets if not bet.won]
    was_bold = any(
        bet.stake >= min(bet.purse_before * _BOLD, court.most(bet.purse_before)) for bet in lost
    )
    return was_bold or sum(bet.stake for bet in lost) > purse * _TRIFLE


def _cause(court: Court, habit: Habit, bets: list[Bet]) -> Cause:
    """Says why the last of these bets was lost."""
    bet, before = bets[-1], [each.seen for each in bets[:-1]]
    if bet.resigned:
        return Cause.RESIGNED
    if len(before) < GAMES_TO_WATCH:
        return Cause.TOO_EARLY
    # Whoever went by what the games had shown is not to blame if they misled.
    sound = {habit.round_after(before[-1]) or 0, *court.likeliest(before)}
    if not any(map(bet.was_for, sound)):
        return Cause.MISREAD
    had_games_to_spare = len(bets) <= court.games - LAST_CHANCES
    return Cause.ALL_IN if had_games_to_spare and bet.stake == bet.purse_before else Cause.UNLUCKY
