"""The same site, but a room gets the smallest pile that it may. Short games cost the most."""

from random import SystemRandom

from config import cli, data_dir

data_dir.prepare()

from config.asgi import application  # noqa: E402, F401
from config.management.commands import serve  # noqa: E402
from games.play import transaction  # noqa: E402


class _FirstChoice(SystemRandom):
    def choice(self, options):
        return options[0]


transaction.rng = _FirstChoice()

if __name__ == "__main__":
    serve.Command.application = "tests.benchmarks.small_piles:application"
    cli.main()
