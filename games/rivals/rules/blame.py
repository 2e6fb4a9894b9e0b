"""Why a trial at court was lost: a wrong reading, a rash stake, or bad luck."""

from collections import Counter, defaultdict
from enum import Enum, auto
from statistics import mean
from typing import NamedTuple

from games.rivals.rules.court import Court, Habit, Seen

# This many games mostly show a habit, and in the last few there is nothing to save money for.
GAMES_TO_WATCH, LAST_CHANCES = 4, 2
# Less than this share of a purse is little to stake, and little to have lost.
_TRIFLE = 1 / 4
# A stake of this share of the opening purse only buys a look at the king.
_TO_WATCH = 1 / 50


class Cause(Enum):
    TOO_EARLY = auto()
    ALL_IN = auto()
    MISREAD = auto()
    UNLUCKY = auto()
    RESIGNED = auto()
    TIMID = auto()
    LEFT = auto()


class TrialBet(NamedTuple):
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
        """Whether the cards played fit a plan to send the slave in this round."""
        return self.slave == round_number if self.slave else self.seen.ended < round_number


class Blame(NamedTuple):
    cause: Cause
    # The game that shows it best, from 1.
    game: int = 0


def blame(court: Court, habit: Habit, bets: list[TrialBet], purse: int) -> Blame:
    """Finds the cause that cost the most money. `purse` is what was left at the end."""
    ran_out = len(bets) >= court.games
    if not ran_out and purse >= court.purse * (1 - _TRIFLE):
        return Blame(Cause.LEFT)
    lost = defaultdict[Cause, dict[int, int]](dict)
    for number, bet in enumerate(bets, 1):
        if not (bet.won or _only_watched(court, bet)):
            lost[_cause(court, habit, bets[:number])][number] = bet.stake
    costs = Counter({cause: sum(stakes.values()) for cause, stakes in lost.items()})
    if not lost or (ran_out and _was_too_careful(court, bets, purse, costs)):
        return Blame(Cause.TIMID if ran_out else Cause.LEFT)
    ((worst, _cost),) = costs.most_common(1)
    return Blame(worst, max(lost[worst], key=lost[worst].__getitem__))


def _only_watched(court: Court, bet: TrialBet) -> bool:
    return bet.stake <= court.purse * _TO_WATCH and bet.stake < court.most(bet.purse_before)


def _was_too_careful(court: Court, bets: list[TrialBet], purse: int, costs: Counter[Cause]) -> bool:
    """Whether the stakes were so small that winning the lost games would not have been enough."""
    was_small = mean(bet.stake / bet.purse_before for bet in bets[GAMES_TO_WATCH:]) < _TRIFLE
    few_mistakes = costs.total() - costs[Cause.UNLUCKY] < court.purse * _TRIFLE
    return was_small and few_mistakes and purse + court.pays * costs.total() < court.target


def _cause(court: Court, habit: Habit, bets: list[TrialBet]) -> Cause:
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
