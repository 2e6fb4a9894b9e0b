"""Gathers a player's data for download. Lists that grow without limit are read in batches."""

from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import Any

from django.db.models import Q, QuerySet

from games import hooks
from games.database.batches import in_batches
from games.database.snapshot import snapshot
from games.models import Challenge, Series
from games.queries import history, profiles, statement
from games.queries.documents import Document, ledger_document, match_document, player_document

Batches = Iterator[list[Document]]


def in_parts(player_id: int) -> tuple[Document, dict[str, Batches]]:
    """Returns the account's details, and its long lists as batches to be read later."""
    # What is listed is fixed at one instant, so the ledger adds up to the balance.
    with snapshot():
        player = profiles.by_id(player_id)
        assert player.user is not None
        account = player_document(player) | {
            "email": player.user.email,
            "reminders": bool(player.user.reminder_language),
            "hides_ratings": player.user.hides_ratings,
            "joined": player.user.date_joined,
            "last_login": player.user.last_login,
            "tokens": list(player.user.tokens.values("prefix", "created_at")),
            "blocked": list(player.blocks.values_list("blocked__user__username", flat=True)),
        }
        return account, {
            "matches": (
                [match_document(line.match) for line in history.lines(seats, player_id)]
                for seats in in_batches(history.seats_of(player_id))
            ),
            "sessions": each(
                player.series.filter(kind=Series.Kind.SESSION),
                fields("code status cards opening_purse purse created_at"),
            ),
            "ledger": each(statement.ledger(player_id), ledger_document),
            "rating_changes": each(
                player.rating_changes.select_related("match"),
                fields("contest match__code score rating_before rating_after voided_after"),
            ),
            "challenges": each(
                Challenge.objects.filter(Q(challenger=player) | Q(target=player)),
                fields("code contest rated seconds_per_move pair menu state created_at"),
            ),
            **{name: batches(player_id) for name, batches in hooks.export_lists.items()},
        }


def each(rows: QuerySet[Any], document: Callable[[Any], Document]) -> Batches:
    return ([document(row) for row in batch] for batch in in_batches(rows))


def fields(names: str) -> Callable[[Any], Document]:
    getters = {name: attrgetter(name.replace("__", ".")) for name in names.split()}
    return lambda row: {name: get(row) for name, get in getters.items()}
