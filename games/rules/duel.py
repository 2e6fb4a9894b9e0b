"""A duel: pairs of games, each player taking each side once, until one wins a whole pair."""

from collections.abc import Sequence

MOST_PAIRS = 6


def winner(game_winners: Sequence[int]) -> int | None:
    pairs = zip(game_winners[::2], game_winners[1::2], strict=False)
    return next((first for first, second in pairs if first == second), None)


def over(game_winners: Sequence[int]) -> bool:
    return winner(game_winners) is not None or len(game_winners) >= 2 * MOST_PAIRS


def result_for(seat: int, duel_winner: int | None) -> str:
    """Says whether this seat won, lost or drew a duel that is over."""
    if duel_winner is None:
        return "drawn"
    return "won" if duel_winner == seat else "lost"
