"""What two people agree to play, however they came to meet."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from games.models import Contest
from games.rules import king_and_slave, pizza
from games.rules.errors import Invalid

SHORTEST_CLOCK, LONGEST_CLOCK = 5, 14 * 24 * 3600


@dataclass(frozen=True)
class Terms:
    contest: str
    rated: bool
    seconds_per_move: int
    max_bite: int = pizza.CLASSIC_BITE
    cards: int = king_and_slave.DEFAULT_CARDS
    # Options for pizza: `pair` plays two games on one deal, and `menu` draws the bites at the deal.
    pair: bool = False
    menu: bool = False

    def check(self) -> None:
        if self.contest not in Contest.values:
            raise Invalid("unknown_option")
        if not SHORTEST_CLOCK <= self.seconds_per_move <= LONGEST_CLOCK:
            raise Invalid("clock_range", least=SHORTEST_CLOCK, most=LONGEST_CLOCK)
        if (self.pair or self.menu) and self.contest != Contest.PIZZA:
            raise Invalid("pizza_only")
        if self.menu and self.max_bite != pizza.CLASSIC_BITE:
            raise Invalid("menu_or_max_bite")
        pizza.check_max_bite(self.max_bite)
        king_and_slave.check_cards(self.cards)

    @classmethod
    def named_in(cls, values: Mapping[str, Any]) -> "Terms":
        return cls(*(values[field.name] for field in fields(cls)))
