"""The lists by which a feature joins in without the core importing it. Add to them in `ready()`."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from django.db.models import QuerySet

from games.models import Player
from games.models.record import Record


class Ranking(NamedTuple):
    """A board as its page shows it. Its words may be lazy."""

    name: Any
    column: Any
    about: Any
    # Its name among the standings, which may change with the date.
    stored: Callable[[], str]
    # "money", "change", "rating" or "count".
    figure: str = "count"


class WayOut(NamedTuple):
    """The heading and the button of a refusal's page. Its words may be lazy."""

    title: Any
    url_name: str
    label: Any


# These two run inside the writer's transaction, with the match and its players locked.
# A match that is voided ends a second time.
match_ended: list[Callable[[Record], None]] = []
account_closing: list[Callable[[Player], None]] = []
# These run there too: when a guest signs up, and when staff change a name from old to new.
account_kept: list[Callable[[Player], None]] = []
account_renamed: list[Callable[[Player, str, str], None]] = []

# Each gives the menus whose solution this viewer must not be shown.
withheld_menus: list[Callable[[int | None], set[tuple[int, ...]]]] = []


def is_withheld(menu: tuple[int, ...], viewer_id: int | None) -> bool:
    return bool(menu) and any(menu in withheld(viewer_id) for withheld in withheld_menus)


# What the error page offers, by a refusal's code, when the visitor has made no mistake.
ways_out: dict[str, WayOut] = {}

# More boards, by the name in their address.
boards: dict[str, Ranking] = {}

# Each gives the ids of players who must not be closed as idle guests.
kept_players: list[Callable[[], QuerySet[Any, Any]]] = []
# Each hears the id of a player who calls the API, and must not write.
api_called: list[Callable[[int], None]] = []

# More of a page, as HTML, by the name in its `{% panels %}` tag.
# Each takes the request, and whatever else that tag names.
panels: defaultdict[str, list[Callable[..., str]]] = defaultdict(list)
# More lists for a player's download, by name. Each takes the player's id, and gives batches.
export_lists: dict[str, Callable[[int], Iterator[list[dict[str, Any]]]]] = {}
# Each names the faults that it finds, inside the audit's snapshot.
audits: list[Callable[[], Iterable[str]]] = []
# Each takes the new sample players' ids and a way to play a match out, and says what it added.
demos: list[Callable[[list[int], Callable[..., object]], str]] = []

# Each worker runs these every few seconds, and about once a minute.
frequent_jobs: list[Callable[[], None]] = []
periodic_jobs: list[Callable[[], None]] = []
