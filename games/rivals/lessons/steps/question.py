"""A choice among a few answers. Each one is played out, and the step is done at the right one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.rivals.lessons.steps.scene import Exercise, Scene


class Reply(NamedTuple):
    answer: str = ""
    # HTML for above the options.
    picture: str = ""
    line: Sequence[tuple[str, int]] = ()
    # HTML for below the answer.
    figures: str = ""


@dataclass(frozen=True)
class Question(Exercise):
    options: list[str]
    right: int
    # It takes the places of the options that were tried, the latest last. At first there are none.
    reply: Callable[[list[int]], Reply]
    help: str

    def scene(self, deeds: Sequence[str]) -> Scene:
        tried = [int(deed) for deed in deeds if int(deed) < len(self.options)]
        reply = self.reply(tried)
        return Scene(
            "rivals/steps/_question.html",
            {"options": self.options, "reply": reply, "chosen": tried[-1:]},
            reply.answer,
            list(reply.line),
            misses=len(tried),
            help=self.help,
            is_done=self.right in tried,
        )
