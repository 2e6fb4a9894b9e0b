"""Steps about stakes: a few bets of one's own, and what one share does to a crowd of players."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import log10
from statistics import median_high
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.rivals.lessons.steps.scene import LessonStep, Option, Scene, picks
from games.rivals.rules.growth import PLAYERS, Wager
from games.rules.king_and_slave import CITIZEN, SLAVE
from games.templatetags.table_talk import number, percent

OWN_COINS, COINS_EACH = 8, 100
_IN_A_ROW = 20


@dataclass(frozen=True)
class Bets(LessonStep):
    """The learner bets on the king, who wins or loses each game as `luck` says."""

    luck: tuple[bool, ...]
    # Each option's value is the part of the coins that it stakes: 2 for a half.
    options: list[Option]

    def scene(self, deeds: Sequence[str]) -> Scene:
        before = coins = OWN_COINS
        bets = list(zip(picks(deeds, [o.value for o in self.options]), self.luck, strict=False))
        for part, wins in bets:
            stake = max(coins // part, 1)
            before, coins = coins, coins + (stake if wins else -stake)
        shows = {"options": self.options, "before": range(before), "coins": range(coins)}
        if not bets:
            return Scene("rivals/steps/bets.html", shows)
        shows["against"] = CITIZEN if coins > before else SLAVE
        won, lost = _("Your king wins you %(stake)s. Again!"), _("My slave takes %(stake)s. Again!")
        answer = (won if coins > before else lost) % {"stake": abs(coins - before)}
        is_done = len(bets) == len(self.luck)
        return Scene("rivals/steps/bets.html", shows, answer, is_done, "animated turning")


class _Coin(NamedTuple):
    x: int
    y: int
    radius: str
    fate: str


@dataclass(frozen=True)
class Crowd(LessonStep):
    """The learner looks for the share to stake that leaves a crowd's median player richest."""

    wager: Wager
    games: int
    percentages: tuple[int, ...]

    def scene(self, deeds: Sequence[str]) -> Scene:
        tried, best = picks(deeds, self.percentages), round(self.wager.best_share * 100)
        is_done, chosen = best in tried, tried[-1] if tried else 0
        coins = [_coin(place, each) for place, each in enumerate(self.money(chosen))]
        shows = {
            "coins": coins,
            "middle": coins[PLAYERS // 2],
            "typical": self._middle(chosen),
            "fates": tried and Counter(coin.fate for coin in coins),
            "options": [self._option(n, is_known=is_done or n in tried) for n in self.percentages],
            "chosen": chosen if tried else None,
        }
        less = _("The ringed player ends with %(coins)s. That was too bold: try a smaller bet.")
        more = _("The ringed player ends with %(coins)s. A larger bet can bring more.")
        answer = (less if chosen > best else more) % {"coins": self._middle(chosen)}
        return Scene("rivals/steps/crowd.html", shows, answer if tried else "", is_done)

    def money(self, percentage: int) -> list[int]:
        """Returns the coins that each player ends with, the poorest first."""
        ends = self.wager.simulated(Fraction(percentage, 100), self.games)
        return [round(COINS_EACH * each) for each in ends]

    def _middle(self, percentage: int) -> str:
        return number(median_high(self.money(percentage)))

    def _option(self, percentage: int, *, is_known: bool) -> Option:
        note = self._middle(percentage) if is_known else ""
        return Option(percentage, percent(percentage / 100), note)


def _coin(place: int, money: int) -> _Coin:
    row, column = divmod(place, _IN_A_ROW)
    radius = min(2.6 + 0.55 * log10(max(money, 1) / COINS_EACH), 4.8) if money else 2.6
    fate = "richer" if money > COINS_EACH else "poorer" if money else "bust"
    x, y = 10 * column + 5, 10 * row + 5
    return _Coin(x, y, f"{radius:.1f}", "" if money == COINS_EACH else fate)
