"""One game of King and Slave.

>>> game = deal(SLAVE).play(CITIZEN, CITIZEN).play(SLAVE, KING)
>>> game.winner, game.hand(0)
(0, ('citizen', 'citizen', 'citizen'))
"""

from dataclasses import dataclass, replace
from random import Random

from games.rules.errors import Illegal, Invalid

KING, SLAVE, CITIZEN = "king", "slave", "citizen"
SIDES = (KING, SLAVE)
HAND_SIZES = (5, 4)
DEFAULT_CARDS = 5
BEATS = {KING: CITIZEN, CITIZEN: SLAVE, SLAVE: KING}


@dataclass(frozen=True, slots=True)
class KingAndSlave:
    """A game's state. It holds only revealed rounds, so it is safe to show to anyone."""

    sides: tuple[str, str]
    cards: int = DEFAULT_CARDS
    rounds: tuple[tuple[str, str], ...] = ()

    @property
    def turn(self) -> int:
        return len(self.rounds) + 1

    @property
    def winner(self) -> int | None:
        return round_winner(*self.rounds[-1]) if self.rounds else None

    @property
    def over(self) -> bool:
        return self.winner is not None

    def hand(self, seat: int) -> tuple[str, ...]:
        held = [self.sides[seat]] + [CITIZEN] * (self.cards - 1)
        for played in self.rounds:
            held.remove(played[seat])
        return tuple(held)

    def legal(self, seat: int) -> tuple[str, ...]:
        return () if self.over else tuple(sorted(set(self.hand(seat))))

    def check(self, seat: int, card: str) -> None:
        if self.over:
            raise Illegal("game_over")
        if card not in BEATS:
            raise Invalid("unknown_card")
        if card not in self.hand(seat):
            raise Illegal("no_citizens" if card == CITIZEN else "card_not_held")

    def play(self, first: str, second: str) -> "KingAndSlave":
        self.check(0, first)
        self.check(1, second)
        return replace(self, rounds=(*self.rounds, (first, second)))

    def planned_card(self, seat: int, special_round: int) -> str:
        return self.sides[seat] if self.turn == special_round else CITIZEN


def round_winner(first: str, second: str) -> int | None:
    if first == second:
        return None
    return 0 if BEATS[first] == second else 1


def check_cards(cards: int) -> None:
    if cards not in HAND_SIZES:
        raise Invalid("hand_size")


def deal(side: str, cards: int = DEFAULT_CARDS) -> KingAndSlave:
    """A new game in which seat 0 takes `side`."""
    if side not in SIDES:
        raise Invalid("unknown_side")
    check_cards(cards)
    return KingAndSlave((KING, SLAVE) if side == KING else (SLAVE, KING), cards)


def random_round(cards: int, rng: Random) -> int:
    """Picks the round of the special card. That equals playing a random card in every round."""
    return rng.randint(1, cards)
