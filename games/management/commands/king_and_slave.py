from argparse import ArgumentParser
from random import Random
from typing import Any

from games.management.terminal_command import TerminalCommand
from games.rules.king_and_slave import DEFAULT_CARDS, HAND_SIZES
from games.terminal.console import Console
from games.terminal.king_and_slave import play_session


class Command(TerminalCommand):
    help = "Play a session of King and Slave in the terminal."
    default_language = "ko"

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--cards", type=int, choices=HAND_SIZES, default=DEFAULT_CARDS)

    def play(self, console: Console, rng: Random, options: dict[str, Any]) -> None:
        play_session(console, rng, options["cards"])
