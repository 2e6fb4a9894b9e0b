from collections.abc import Callable
from functools import partial

from games.rivals import ladder, play, queries
from games.rules.solver import solve


def add(sample_players: list[int], finish: Callable[..., object]) -> str:
    """Has the first three sample players beat one, two and three of the kitchen's rivals."""
    for rungs, player_id in enumerate(sample_players[:3], 1):
        for rival in list(ladder.RIVALS)[:rungs]:
            begun = play.begin(player_id=player_id, rival=rival, number=1)
            deal = partial(play.deal, player_id=player_id, rival=rival, trial_number=begun.number)
            while (trial := queries.trial(pk=begun.pk)).deal:
                record = deal(number=trial.next_number, start=solve(trial.deal).wins)
                finish(record, {player_id: "perfect"})
    return "They have met the rivals." if sample_players else ""
