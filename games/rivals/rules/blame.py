"""Why a trial at court was lost: a wrong reading, a rash stake, or bad luck."""

from collections import Counter
from enum import Enum, auto
from typing import NamedTuple

from games.rivals.rules.court import Court, Habit, Seen
from games.rules.betting import UNIT

# This many games mostly show a habit, and in the last few there is nothing to save money for.
GAMES_TO_WATCH, LAST_CHANCES = 4, 2
# Losses below this share of the purse that was brought explain nothing.
_TRIFLE = 1 / 4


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


def blame(court: Court, habit: Habit, bets: list[Bet]) -> Blame:
    """The cause that cost the most money."""
    lost = {number: bet for number, bet in enumerate(bets, 1) if not bet.won}
    causes = {number: _cause(court, habit, bets[:number]) for number in lost}
    if sum(bet.stake for bet in lost.values()) < court.purse * _TRIFLE:
        return _without_losses(court, causes, len(bets))
    costs = Counter[Cause]()
    for number, cause in causes.items():
        costs[cause] += lost[number].stake
    ((worst, _cost),) = costs.most_common(1)
    # A king who comes early hides the player's plan. Their other games may show it.
    counts = Counter(causes.values())
    if worst == Cause.UNLUCKY and counts[Cause.MISREAD] >= counts[Cause.UNLUCKY]:
        worst = Cause.MISREAD
    games = [number for number, cause in causes.items() if cause == worst]
    return Blame(worst, max(games, key=lambda number: lost[number].stake))


def _without_losses(court: Court, causes: dict[int, Cause], played: int) -> Blame:
    if played < court.games:
        return Blame(Cause.LEFT)
    misread = [number for number, cause in causes.items() if cause == Cause.MISREAD]
    mostly = 2 * len(misread) >= court.games - GAMES_TO_WATCH
    return Blame(Cause.MISREAD, misread[-1]) if mostly else Blame(Cause.TIMID)


def _cause(court: Court, habit: Habit, bets: list[Bet]) -> Cause:
    """Of the last of these bets, which was lost."""
    bet, before = bets[-1], [each.seen for each in bets[:-1]]
    if bet.resigned:
        return Cause.RESIGNED
    if len(before) < GAMES_TO_WATCH:
        return Cause.TOO_EARLY
    # Whoever went by what the games had shown is not to blame if they misled.
    sound = {habit.round_after(before[-1]) or 0, *court.likeliest(before)}
    if not any(map(bet.was_for, sound)):
        return Cause.MISREAD
    had_to = len(bets) > court.games - LAST_CHANCES or bet.stake == UNIT
    return Cause.ALL_IN if bet.stake == bet.purse_before and not had_to else Cause.UNLUCKY
