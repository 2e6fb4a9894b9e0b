"""The same site, but a room gets the smallest pile that it may. Short games cost the most."""

from random import SystemRandom

from config import cli
from config.asgi import application  # noqa: F401
from config.management.commands import serve
from games.play import transaction


class _FirstChoice(SystemRandom):
    def choice(self, options):
        return options[0]


transaction.rng = _FirstChoice()

if __name__ == "__main__":
    serve.Command.application = "tests.benchmarks.small_piles:application"
    cli.main()
