"""Why a trial at court was lost: a wrong reading, a rash stake, or bad luck."""

from collections import Counter
from enum import Enum, auto
from statistics import mean
from typing import NamedTuple

from games.rivals.rules.court import Court, Habit, Seen
from games.rules.betting import UNIT

# This many games mostly show a habit, and in the last few there is nothing to save money for.
GAMES_TO_WATCH, LAST_CHANCES = 4, 2
# Less than this share of a purse is little to stake, and little to have lost.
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


def blame(court: Court, habit: Habit, bets: list[Bet], purse: int) -> Blame:
    """`purse` is what was left at the end."""
    if len(bets) < court.games and purse >= court.purse * (1 - _TRIFLE):
        return Blame(Cause.LEFT)
    lost = {number: bet for number, bet in enumerate(bets, 1) if not bet.won}
    causes = {number: _cause(court, habit, bets[:number]) for number in lost}
    if (
        lost
        and not purse
        and causes[max(lost)] == Cause.UNLUCKY
        and _had_games_to_spare(court, bets)
    ):
        causes[max(lost)] = Cause.ALL_IN
    worst = _worst(court, causes, lost)
    if worst is None:
        return Blame(Cause.TIMID if len(bets) >= court.games else Cause.LEFT)
    shares = [bet.stake / bet.purse_before for bet in bets[GAMES_TO_WATCH:]]
    if worst == Cause.UNLUCKY and len(bets) >= court.games and mean(shares) < _TRIFLE:
        return Blame(Cause.TIMID)
    games = [number for number, cause in causes.items() if cause == worst]
    return Blame(worst, max(reversed(games), key=lambda number: lost[number].stake))


def _worst(court: Court, causes: dict[int, Cause], lost: dict[int, Bet]) -> Cause | None:
    """The cause that cost the most money, unless wrong readings were the rule."""
    counts, costs = Counter(causes.values()), Counter[Cause]()
    for number, cause in causes.items():
        costs[cause] += lost[number].stake
    if costs.total() < court.purse * _TRIFLE:
        return Cause.MISREAD if 2 * counts[Cause.MISREAD] >= court.games - GAMES_TO_WATCH else None
    ((worst, _cost),) = costs.most_common(1)
    # A king who comes early hides the player's plan. Their other games may show it.
    is_excuse = worst == Cause.UNLUCKY and counts[Cause.MISREAD] >= counts[Cause.UNLUCKY]
    return Cause.MISREAD if is_excuse else worst


def _had_games_to_spare(court: Court, bets: list[Bet]) -> bool:
    return len(bets) <= court.games - LAST_CHANCES and bets[-1].stake > UNIT


def _cause(court: Court, habit: Habit, bets: list[Bet]) -> Cause:
    """Of the last of these bets, which was lost."""
    bet, before = bets[-1], [each.seen for each in bets[:-1]]
    if bet.resigned:
        return Cause.RESIGNED
    if len(before) < GAMES_TO_WATCH:
        return Cause.TOO_EARLY
    # Whoever went by what the games had shown is not to blame if they misled.
    sound = {habit.round_after(before[-1]) or 0, *court.likeliest(before)}
    return Cause.UNLUCKY if any(map(bet.was_for, sound)) else Cause.MISREAD
