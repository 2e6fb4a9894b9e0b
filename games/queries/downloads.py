"""All that the site holds about one player, for that player."""

from collections.abc import Iterator

from games.models import Seat
from games.queries import _export, history
from games.queries._batches import in_batches
from games.queries.documents import Document


def seats_in_batches(player_id: int) -> Iterator[list[Seat]]:
    return in_batches(history.seats_of(player_id))


def everything(player_id: int) -> Document:
    """In one piece. The site itself sends it batch by batch."""
    account, lists = _export.in_parts(player_id)
    return account | {
        name: [row for batch in rows for row in batch] for name, rows in lists.items()
    }
