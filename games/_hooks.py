"""Where a package that the core does not import joins in. It adds to these in its `ready()`."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from games.models import Player
from games.models.record import Record

# These two run inside the writer's transaction, with the match and its players locked.
match_ended: list[Callable[[Record], None]] = []
account_closing: list[Callable[[Player], None]] = []
# More lists for a player's download, by name. Each takes the player's id, and gives batches.
export_lists: dict[str, Callable[[int], Iterator[list[dict[str, Any]]]]] = {}
# Each names the faults that it finds, inside the audit's snapshot.
audits: list[Callable[[], Iterable[str]]] = []
# Each worker runs these about once a minute.
periodic_jobs: list[Callable[[], None]] = []
