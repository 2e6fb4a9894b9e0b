from argparse import ArgumentParser
from random import Random
from typing import Any

from django.core.management import CommandError

from games.management.terminal_command import TerminalCommand
from games.messages import explain
from games.rules import bots, menus, pizza
from games.rules.errors import GameError
from games.terminal.console import Console
from games.terminal.pizza import play_game


class Command(TerminalCommand):
    help = "Play Poisoned Pizza in the terminal."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--pile", type=int, help="11 to 100; random from 11 to 30 if left out")
        parser.add_argument(
            "--opponent", type=str.lower, choices=[*bots.LEVELS, "hotseat"], default="medium"
        )
        bites = parser.add_mutually_exclusive_group()
        bites.add_argument(
            "--max-bite", type=int, choices=pizza.MAX_BITES, default=pizza.CLASSIC_BITE
        )
        bites.add_argument("--menu", action="store_true", help="a chef's menu of other bites")
        bites.add_argument("--bites", default="", help="a menu of your own, such as 1,2,6")

    def play(self, console: Console, rng: Random, options: dict[str, Any]) -> None:
        pile = pizza.random_pile(rng) if options["pile"] is None else options["pile"]
        try:
            menu = menus.draw(rng) if options["menu"] else menus.from_text(options["bites"])
            game = pizza.deal(pile, options["max_bite"], menu)
        except GameError as error:
            raise CommandError(explain(error)) from error
        play_game(console, rng, game, options["opponent"])
