from games.models import Block, Challenge
from games.play.challenges import State, close_all
from games.play.transaction import lock_players, notify, writing
from games.rules.errors import Illegal


def set_block(*, player_id: int, other_id: int, blocked: bool) -> None:
    """A block stops challenges in both directions, and closes those that are open."""
    if player_id == other_id:
        raise Illegal("challenge_yourself")
    with writing():
        lock_players([player_id, other_id])
        Block.objects.filter(player=player_id, blocked=other_id).delete()
        if blocked:
            Block.objects.create(player_id=player_id, blocked_id=other_id)
            sent = Challenge.objects.filter
            close_all(sent(challenger=other_id, target=player_id), State.DECLINED)
            close_all(sent(challenger=player_id, target=other_id), State.CANCELLED)
        # Each one's lobby hides the other's challenges.
        notify(f"player:{player_id}", f"player:{other_id}")
