"""Poisoned Pizza. Seat 0 always starts.

>>> game = deal(12).play(1).play(3).play(2).play(1).play(3).play(1)
>>> game.legal, game.forced
((0,), (0, 1))
>>> game.play(0).play(1).winner
0
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations
from random import Random

from games.rules.errors import Illegal, Invalid

SKIP = 0
CLASSIC_BITE = 3
MAX_BITES = (3, 4, 5, 6)
SMALLEST_PILE = 11
LARGEST_RANDOM_PILE = 30
LARGEST_PILE = 100
# With 1 and 2 always on it, a menu has no other skip than the classic game's.
MENUS = [(1, 2, *more) for count in (1, 2, 3) for more in combinations(range(3, 10), count)]


@dataclass(frozen=True, slots=True)
class Pizza:
    left: int
    max_bite: int = CLASSIC_BITE
    last: int = SKIP
    turn: int = 1
    # Other bites than 1 to `max_bite`, which is then the largest of them.
    menu: tuple[int, ...] = ()

    @property
    def bites(self) -> tuple[int, ...]:
        """Every bite on offer, legal now or not."""
        return self.menu or tuple(range(1, self.max_bite + 1))

    @property
    def over(self) -> bool:
        return self.left == 0

    @property
    def mover(self) -> int:
        return (self.turn - 1) % 2

    @property
    def winner(self) -> int | None:
        # Whoever would move next did not eat the poison.
        return self.mover if self.over else None

    @property
    def legal(self) -> tuple[int, ...]:
        if self.over:
            return ()
        return tuple(b for b in self.bites if b <= self.left and b != self.last) or (SKIP,)

    @property
    def forced(self) -> tuple[int, ...]:
        """The steps that nobody chooses: the skip, then the poison."""
        return (SKIP, 1) if self.legal == (SKIP,) else ()

    @property
    def has_choice(self) -> bool:
        """Says whether the mover picks a bite. Nobody does at the end or in the forced steps."""
        return not (self.over or self.forced or (self.left == 1 and self.last == SKIP))

    def objection(self, bite: int) -> str | None:
        """The code of the rule that this bite breaks, if any."""
        if bite in self.legal:
            return None
        if self.over:
            return "game_over"
        if bite == SKIP:
            return "no_passing"
        if bite not in self.bites:
            return "bite_off_menu" if self.menu else "bite_size"
        return "bite_repeated" if bite == self.last else "bite_too_big"

    def play(self, bite: int) -> "Pizza":
        if code := self.objection(bite):
            menu = ", ".join(map(str, self.bites))
            raise Illegal(code, bite=bite, left=self.left, max_bite=self.max_bite, menu=menu)
        return Pizza(self.left - bite, self.max_bite, bite, self.turn + 1, self.menu)


def random_pile(rng: Random) -> int:
    return rng.randint(SMALLEST_PILE, LARGEST_RANDOM_PILE)


def deal(pile: int, max_bite: int = CLASSIC_BITE, menu: Iterable[int] = ()) -> Pizza:
    """Returns a new game, after checking its options. A `menu` takes the place of `max_bite`."""
    if not SMALLEST_PILE <= pile <= LARGEST_PILE:
        raise Invalid("pile_size", least=SMALLEST_PILE, most=LARGEST_PILE)
    if bites := tuple(sorted(menu)):
        if bites not in MENUS:
            raise Invalid("menu_unknown")
        return Pizza(pile, bites[-1], menu=() if bites == Pizza(pile).bites else bites)
    check_max_bite(max_bite)
    return Pizza(pile, max_bite)


def check_max_bite(max_bite: int) -> None:
    if max_bite not in MAX_BITES:
        raise Invalid("max_bite", least=MAX_BITES[0], most=MAX_BITES[-1])
