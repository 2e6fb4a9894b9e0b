"""Choosing a share to stake, and seeing what it does to a crowd of simulated players."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from math import log10
from statistics import mean, median

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from games.rivals.lessons.steps.question import Question, Reply
from games.rivals.rules.growth import PLAYERS, Wager
from games.rules.betting import REFILL, UNIT
from games.templatetags.table_talk import percent, won

START = REFILL
_IN_A_ROW = 25


@dataclass(frozen=True)
class Crowd:
    wager: Wager
    games: int
    percentages: tuple[int, ...]
    more_facts: dict[str, object] = field(default_factory=dict)

    @property
    def facts(self) -> dict[str, object]:
        """For a step's words."""
        return {
            "players": PLAYERS,
            "start": won(START),
            "games": self.games,
            "chance": percent(float(self.wager.chance)),
            "pays": self.wager.pays,
            "best": percent(float(self.wager.best_share)),
            **self.more_facts,
        }

    def question(self, says: str, finds: str, right: Fraction, help: str) -> Question:
        options = [percent(each / 100) for each in self.percentages]
        place = self.percentages.index(round(right * 100))
        reply = partial(self._reply, right=place)
        return Question(
            says % self.facts, finds % self.facts, options, place, reply, help % self.facts
        )

    def _reply(self, tried: list[int], right: int) -> Reply:
        shares = [Fraction(self.percentages[place], 100) for place in tried]
        money = self._money(shares[-1] if shares else Fraction(0))
        dots = [_dot(place, each) for place, each in enumerate(money)]
        picture = render_to_string("rivals/steps/_crowd.html", {"dots": dots})
        if not shares:
            return Reply(picture=picture)
        text = _(
            "Staking %(share)s. Richer: %(richer)s. Poorer: %(poorer)s. Ruined: %(ruined)s."
        ) % {
            "share": percent(float(shares[-1])),
            **{
                fate: sum(dot[-1] == fate for dot in dots)
                for fate in ("richer", "poorer", "ruined")
            },
        }
        if right not in tried:
            text += " " + _("Another share does better. Try one.")
        rows = [
            self._row(share) | {"is_latest": share == shares[-1]} for share in sorted(set(shares))
        ]
        return Reply(
            text, picture, figures=render_to_string("rivals/steps/_shares.html", {"rows": rows})
        )

    def _money(self, share: Fraction) -> list[int]:
        return [round(START * each) for each in self.wager.simulated(share, self.games)]

    def _row(self, share: Fraction) -> dict[str, float]:
        money = self._money(share)
        return {
            "share": float(share),
            "median": median(money),
            "mean": mean(money),
            "expected": START * self.wager.expected(share, self.games),
        }


def _dot(place: int, money: int) -> tuple[int, int, str, str]:
    """Where it is, its radius and its class."""
    row, column = divmod(place, _IN_A_ROW)
    radius = min(2.4 + 0.6 * log10(max(money, UNIT) / START), 5)
    fate = "ruined" if money < UNIT else "poorer" if money < START else "richer"
    return 10 * column + 5, 10 * row + 5, f"{radius:.1f}", "" if money == START else fate
