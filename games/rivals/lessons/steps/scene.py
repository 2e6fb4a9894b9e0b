from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from django.utils.translation import gettext as _

from games.rivals.ladder import RIVALS
from games.rules.pizza import Pizza
from games.rules.solver import best_line

MISSES_BEFORE_HELP = 2


@dataclass
class Scene:
    # The template with the step's picture and its controls, and what that needs.
    template: str
    shows: dict[str, object]
    # What came of the last thing done, and the bites that show it.
    answer: str = ""
    line: list[tuple[str, int]] = field(default_factory=list)
    misses: int = 0
    help: str = ""
    is_done: bool = False

    @property
    def offers_help(self) -> bool:
        return self.misses >= MISSES_BEFORE_HELP and not self.is_done


@dataclass(frozen=True)
class Exercise(Protocol):
    says: str
    # Told only once the step is done.
    finds: str

    def scene(self, deeds: Sequence[str]) -> Scene:
        """Each deed is a few digits, from the address. One that makes no sense is passed over."""


class Lesson(NamedTuple):
    title: object
    # A function, since its words depend on the language and its menu on the day.
    steps: Callable[[], list[Exercise]]


def played_out(game: Pizza, rival: str, *, learner_moves: bool) -> list[tuple[str, int]]:
    """The rest of the game at its best, with who takes each bite."""
    names = [_("You"), str(RIVALS[rival].name)][:: 1 if learner_moves else -1]
    return [(names[index % 2], bite) for index, bite in enumerate(best_line(game))]


def listed(numbers: Sequence[object]) -> str:
    return ", ".join(map(str, numbers))
