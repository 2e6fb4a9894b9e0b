"""Poisoned Pizza in the terminal."""

from functools import partial
from random import Random

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.messages import narrate
from games.rules.bots import LEVELS
from games.rules.pizza import Pizza
from games.rules.typed import read_count
from games.terminal.console import Console

_PIZZAS_PER_GROUP = 5


def play_game(console: Console, rng: Random, game: Pizza, opponent: str) -> None:
    bot_seat = rng.randrange(2) if opponent in LEVELS else None
    names = _names(bot_seat)
    console.say(_("Poisoned Pizza: whoever eats the last pizza loses."))
    if game.menu:
        menu = ", ".join(map(str, game.menu))
        console.say(_("The bites on this menu are %(menu)s.") % {"menu": menu})
    while not game.over:
        console.say(_draw_pile(game.left))
        if game.mover == bot_seat:
            bite = LEVELS[opponent](game, rng)
        else:
            bite = _ask_bite(console, game, names[game.mover])
        game = _eat(console, game, bite, names)
    console.say(_("%(name)s wins.") % {"name": names[game.mover]})


def _names(bot_seat: int | None) -> list[str]:
    if bot_seat is None:
        return [_("Player A"), _("Player B")]
    return [_("Computer") if seat == bot_seat else _("Player") for seat in (0, 1)]


def _draw_pile(left: int) -> str:
    pile = "X" + "o" * (left - 1)
    groups = (pile[at : at + _PIZZAS_PER_GROUP] for at in range(0, left, _PIZZAS_PER_GROUP))
    count = ngettext("%(left)s pizza left", "%(left)s pizzas left", left) % {"left": left}
    return f"{' '.join(groups)}  ({count})"


def _ask_bite(console: Console, game: Pizza, name: str) -> int:
    question = _("%(name)s, how many pizzas? (%(bites)s)")
    bites = " | ".join(map(str, game.legal))
    return console.ask(question % {"name": name, "bites": bites}, partial(_read_bite, game))


def _read_bite(game: Pizza, text: str) -> int:
    return game.play(read_count(text)).last


def _eat(console: Console, game: Pizza, bite: int, names: list[str]) -> Pizza:
    for step in (bite, *game.play(bite).forced):
        console.say(narrate(game, step, names[game.mover]))
        game = game.play(step)
    return game
