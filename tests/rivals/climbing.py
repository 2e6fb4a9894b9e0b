"""Short ways to play a trial, through the site's own writers."""

from games.models import Match
from games.play import wallet
from games.rivals import play, queries
from games.rules.fairness import sealed_round
from games.rules.solver import solve
from tests.tables import move, play_best


def begin(player, rival):
    number = queries.rung(player.pk, rival).trials + 1
    return play.begin(player_id=player.pk, rival=rival, number=number)


def view(trial):
    return queries.trial(pk=trial.pk)


def deal(trial, **choice):
    """In the kitchen it takes the winning side, unless it is told which."""
    now = view(trial)
    return play.deal(
        player_id=trial.player_id,
        rival=trial.rival,
        trial_number=trial.number,
        number=now.next_number,
        **choice or {"start": solve(now.deal).wins},
    )


def leave(trial):
    play.leave(player_id=trial.player_id, rival=trial.rival, number=trial.number)


def slave_in(record, round_number):
    while record.match.active:
        record = move(record, "slave" if record.card_game().turn == round_number else "citizen")
    return record


def stake_on(trial, stake, *, wins):
    """It peeks at the secret, as no player can."""
    record = deal(trial, stake=stake)
    king = sealed_round(Match.objects.get(pk=record.match.pk).secret)
    return slave_in(record, king if wins else king % 5 + 1)


def beat(player, rival):
    trial = begin(player, rival)
    while (now := view(trial)).between_games:
        play_best(deal(trial)) if now.deal else stake_on(trial, now.most, wins=True)
    return trial


def give(player, amount):
    wallet.adjust(player_id=player.pk, amount=amount, reason="For the test")


def shortest_way(step):
    """Returns the fewest presses that get a lesson's step done."""
    buttons = ["me", "them", "skull", "none", *map(str, [*range(10), 10, 25, 30, 50, 60, 80, 90])]
    ways, met = [[]], set()
    for way in ways:
        scene = step.scene(way)
        if scene.is_done:
            return way
        if (state := repr(scene)) not in met:
            met.add(state)
            ways += [[*way, button] for button in buttons]
    raise AssertionError(f"No way through: {step.says}")
