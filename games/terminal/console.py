from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from games.messages import explain
from games.rules.errors import GameError

T = TypeVar("T")


@dataclass(frozen=True)
class Console:
    read: Callable[[], str]
    say: Callable[[str], None]

    def ask(self, question: str, understand: Callable[[str], T]) -> T:
        """Asks until `understand` accepts the answer."""
        while True:
            self.say(question)
            try:
                return understand(self.read())
            except GameError as error:
                self.say(f"[ERROR] {explain(error)}")
