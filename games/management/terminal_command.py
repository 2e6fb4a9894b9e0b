import signal
import sys
from argparse import ArgumentParser
from contextlib import suppress
from io import TextIOWrapper
from random import Random, SystemRandom
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.utils import translation

from games.terminal.console import Console


class TerminalCommand(BaseCommand):
    """What the two terminal games share. They need no account and no database."""

    requires_system_checks = []
    default_language = "en"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--seed", type=int, help="make the computer's choices repeatable")
        parser.add_argument(
            "--lang",
            type=str.lower,
            choices=dict(settings.LANGUAGES),
            default=self.default_language,
        )

    def handle(self, *args: Any, seed: int | None, lang: str, **options: Any) -> None:
        for stream in (sys.stdin, sys.stdout):
            if isinstance(stream, TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="replace", newline=None)
        # Ctrl-C ends the process outright: `input` loses a KeyboardInterrupt that comes just as
        # it starts, and a game has nothing to save.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        rng = SystemRandom() if seed is None else Random(seed)
        with suppress(EOFError, BrokenPipeError), translation.override(lang):
            self.play(Console(read=input, say=self.stdout.write), rng, options)

    def play(self, console: Console, rng: Random, options: dict[str, Any]) -> None:
        raise NotImplementedError
