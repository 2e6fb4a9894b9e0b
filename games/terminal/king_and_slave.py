"""King and Slave in the terminal. Its Korean lines are a fixed interface."""

from functools import partial
from random import Random

from django.utils.translation import gettext as _

from games.rules import betting
from games.rules.king_and_slave import CITIZEN, SIDES, KingAndSlave, deal, random_round
from games.rules.typed import read_amount, read_word
from games.terminal.console import Console

_RESULTS = {None: "draw", 0: "win", 1: "lose"}


def play_session(console: Console, rng: Random, cards: int) -> None:
    console.say(_("Starting King and Slave."))
    purse = console.ask(_("Enter the player's money."), _read_money)
    played = wins = 0
    while not betting.session_over(games_played=played, purse=purse):
        purse, won = _play_game(console, rng, cards, purse)
        played, wins = played + 1, wins + won
    console.say(_("========== Final result =========="))
    console.say(_("Wins : %(wins)s") % {"wins": wins})
    console.say(_("Final money : %(money)s") % {"money": purse})


def _play_game(console: Console, rng: Random, cards: int, purse: int) -> tuple[int, bool]:
    side, stake = _ask_bet(console, purse)
    purse -= stake
    game, special_round = deal(side, cards), random_round(cards, rng)
    while not game.over:
        question = _("Enter the card to play. (king | slave : joker, citizen : normal)")
        card = console.ask(question, partial(_read_card, game))
        game = game.play(card, game.planned_card(1, special_round))
        purse += betting.payout(stake, betting.MULTIPLIER[side], won=game.winner == 0)
        _report_round(console, game, purse)
    return purse, game.winner == 0


def _ask_bet(console: Console, purse: int) -> tuple[str, int]:
    question = _("Choose the player's side (king | slave)")
    side = console.ask(question, partial(read_word, words=SIDES))
    question = _("Enter your stake. (king's side : 2x, slave's side : 10x)")
    return side, console.ask(question, partial(_read_stake, purse))


def _report_round(console: Console, game: KingAndSlave, purse: int) -> None:
    mine, theirs = game.rounds[-1]
    console.say(_("---------- Result ----------"))
    console.say(_("Player's card : %(card)s") % {"card": mine})
    console.say(_("Computer's card : %(card)s") % {"card": theirs})
    console.say(_("Result : %(result)s") % {"result": _RESULTS[game.winner]})
    console.say(_("Player's money : %(money)s") % {"money": purse})
    console.say("-" * 26)


def _read_money(text: str) -> int:
    money = read_amount(text)
    betting.check_money(money)
    return money


def _read_stake(purse: int, text: str) -> int:
    stake = read_amount(text)
    betting.check_stake(stake, purse)
    return stake


def _read_card(game: KingAndSlave, text: str) -> str:
    cards = {"joker": game.sides[0], "normal": CITIZEN}
    card = cards[read_word(text, cards)]
    game.check(0, card)
    return card
