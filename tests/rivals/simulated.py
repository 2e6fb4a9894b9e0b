"""Simulated players, on the rules alone. `report` prints their results."""

from dataclasses import replace
from random import Random

from games.rivals import ladder
from games.rivals.rules.blame import GAMES_TO_WATCH, LAST_CHANCES, TrialBet
from games.rivals.rules.court import FAVOURITE, PAYS, ROUNDS, Seen
from games.rules import bots, menus
from games.rules.betting import UNIT
from games.rules.pizza import deal
from games.rules.solver import solve

KITCHEN = [rival.rules for rival in ladder.RIVALS.values() if not rival.is_at_court]
COURT = [rival.rules for rival in ladder.RIVALS.values() if rival.is_at_court]
GAMES, TRIALS = 6000, 3000


def by_the_recipe(game, rng):
    leaving = [bite for bite in game.legal if (game.left - bite) % 4 == 2]
    poison_alone = [bite for bite in game.legal if game.left - bite == 1 and bite != 1]
    return min(leaving or poison_alone or game.legal)


# Whether each starts, and how each bites.
DINERS = {
    "has the method": (lambda game, rng: solve(game).wins, bots.perfect),
    "leaves 2, 6, 10 on any menu": (lambda game, rng: game.left % 4 != 2, by_the_recipe),
    "guesses": (lambda game, rng: rng.random() < 0.5, bots.easy),
}


def kitchen_rate(rival, diner):
    """A trial is three games that know nothing of each other."""
    (starts, bites), rng, wins = DINERS[diner], Random(1), 0
    for _ in range(GAMES):
        game = deal(rng.choice(rival.piles), menu=menus.draw(rng) if rival.has_menus else ())
        seat = int(not starts(game, rng))
        while not game.over:
            game = game.play((bites if game.mover == seat else rival.strategy)(game, rng))
        wins += game.winner == seat
    return 100 * (wins / GAMES) ** rival.games


def _reads(court, games, rng):
    return rng.choice(sorted(court.likeliest(games)))


def _seeks_a_favourite(court, games, rng):
    return _reads(replace(court, kinds=(FAVOURITE,)), games, rng)


def _watches_then(share):
    def of_the_purse(court, played):
        if played < GAMES_TO_WATCH:
            return 0
        return 1 if played >= court.games - LAST_CHANCES else share

    return of_the_purse


# Which round each picks, and what share of the purse each stakes.
COURTIERS = {
    "watches, then stakes half": (_reads, _watches_then(1 / 2)),
    "watches, then goes all in": (_reads, _watches_then(1)),
    "looks only for a favourite round": (_seeks_a_favourite, _watches_then(1 / 2)),
    "always plays round 1, for half": (lambda *_: 1, lambda *_: 1 / 2),
    "guesses, all in": (lambda court, games, rng: rng.choice(ROUNDS), lambda *_: 1),
}


def court_trial(court, courtier, rng):
    """Whether it was won, the habit, and the bets."""
    (picks, share), habit, purse, bets = COURTIERS[courtier], court.draw_habit(rng), court.purse, []
    while (result := court.result(purse, len(bets))) is None:
        games = [bet.seen for bet in bets]
        stake = min(
            max(int(purse * share(court, len(bets))) // UNIT * UNIT, UNIT), court.most(purse)
        )
        king, slave = (
            court.draw_round(habit, games[-1] if games else None, rng),
            picks(court, games, rng),
        )
        shown = slave if slave <= king else None
        bets.append(TrialBet(Seen(king, min(king, slave)), shown, False, stake, purse))
        purse += stake * (PAYS * bets[-1].won - 1)
    return result, habit, bets


def court_rate(court, courtier, trials=TRIALS):
    rng = Random(1)
    return 100 * sum(court_trial(court, courtier, rng)[0] for _ in range(trials)) / trials


def report():
    for diner in DINERS:
        print(diner, *(f"{kitchen_rate(rival, diner):.3g}" for rival in KITCHEN), sep=" | ")
    for courtier in COURTIERS:
        print(courtier, *(f"{court_rate(court, courtier):.0f}" for court in COURT), sep=" | ")
