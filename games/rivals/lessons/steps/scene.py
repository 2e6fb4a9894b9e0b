"""What every lesson and step is made of."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol


class Scene(NamedTuple):
    # A template that extends rivals/lesson.html, and what that needs.
    template: str
    shows: Mapping[str, object]
    # What came of the last thing done.
    answer: str = ""
    is_done: bool = False
    # The classes by which timing.css plays out that last thing.
    motion: str = ""
    # The rival's face once the step is done, as faces.svg names it.
    mood: str = "glad"


class Option(NamedTuple):
    """A button of a step that asks for a choice."""

    value: int
    label: str
    note: str = ""


@dataclass(frozen=True)
class LessonStep(Protocol):
    # The code of the rival who speaks.
    rival: str
    says: str
    # Told only once the step is done.
    finds: str

    def scene(self, deeds: Sequence[str]) -> Scene:
        """Works out the scene from the buttons pressed. It passes over any that makes no sense."""


class Lesson(NamedTuple):
    title: object
    game: str
    # Its words depend on the language, and its menu on what is withheld from this viewer.
    steps: Callable[[int | None], list[LessonStep]]


def picks(deeds: Sequence[str], allowed: Container[int]) -> list[int]:
    return [int(deed) for deed in deeds if deed.isdecimal() and int(deed) in allowed]


def listed(numbers: Sequence[object]) -> str:
    return ", ".join(map(str, numbers))
