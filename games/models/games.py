"""What differs between the games, as a `Record` needs it."""

from collections import Counter
from typing import Any, NamedTuple, Protocol

from games.models.codes import Format, Game
from games.rules.king_and_slave import BEATS, KingAndSlave
from games.rules.pizza import Pizza
from games.rules.typed import read_count, read_word


class Step(NamedTuple):
    turn: int
    seat: int
    action: str


class Rules(Protocol):
    # The format in which several such games make one result.
    series_format: Format
    # Whether both players move in every turn.
    simultaneous: bool

    def revealed(self, steps: list[Step]) -> list[Step]: ...
    def awaited(self, steps: list[Step]) -> list[int]: ...
    def legal(self, state: Any, seat: int) -> list[int | str]: ...
    def read(self, typed: str) -> str: ...
    def shown(self, action: str) -> int | str: ...
    def described(self, state: Any) -> dict[str, Any]: ...


class _Pizza:
    series_format = Format.PAIR
    simultaneous = False

    def revealed(self, steps: list[Step]) -> list[Step]:
        return steps

    def awaited(self, steps: list[Step]) -> list[int]:
        return [len(steps) % 2]

    def legal(self, state: Pizza, seat: int) -> list[int | str]:
        return list(state.legal)

    def read(self, typed: str) -> str:
        return str(read_count(typed))

    def shown(self, action: str) -> int:
        return int(action)

    def described(self, state: Pizza) -> dict[str, Any]:
        return {"left": state.left, "max_bite": state.max_bite, "bites": list(state.bites)}


class _Cards:
    series_format = Format.DUEL
    simultaneous = True

    def revealed(self, steps: list[Step]) -> list[Step]:
        cards_down = Counter(step.turn for step in steps)
        return [step for step in steps if cards_down[step.turn] == 2]

    def awaited(self, steps: list[Step]) -> list[int]:
        return [1 - steps[-1].seat] if len(steps) % 2 else [0, 1]

    def legal(self, state: KingAndSlave, seat: int) -> list[int | str]:
        return list(state.legal(seat))

    def read(self, typed: str) -> str:
        return read_word(typed, BEATS)

    def shown(self, action: str) -> str:
        return action

    def described(self, state: KingAndSlave) -> dict[str, Any]:
        return {"cards": state.cards}


GAMES: dict[str, Rules] = {Game.PIZZA: _Pizza(), Game.KING_AND_SLAVE: _Cards()}
