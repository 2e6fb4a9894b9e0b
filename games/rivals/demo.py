from collections.abc import Callable

from games.rivals import ladder, play, queries
from games.rules.solver import solve


def add(sample_players: list[int], finish: Callable[..., object]) -> str:
    """Has the first three sample players beat one, two and three of the kitchen's rivals."""
    for rungs, player_id in enumerate(sample_players[:3], 1):
        for rival in list(ladder.RIVALS)[:rungs]:
            _play_out(player_id, rival, finish)
    return "They have met the rivals." if sample_players else ""


def _play_out(player_id: int, rival: str, finish: Callable[..., object]) -> None:
    begun = play.begin(player_id=player_id, rival=rival, number=1)
    while (trial := queries.trial(pk=begun.pk)).deal:
        record = play.deal(
            player_id=player_id,
            rival=rival,
            trial_number=trial.number,
            number=trial.next_number,
            start=solve(trial.deal).wins,
        )
        finish(record, {player_id: "perfect"})
