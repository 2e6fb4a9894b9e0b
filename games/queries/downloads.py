"""All that the site holds about one player, for that player."""

from collections.abc import Iterator
from itertools import islice

from django.db.models import Q

from games.models import Challenge, Seat
from games.models.snapshot import snapshot
from games.queries import history, profiles
from games.queries.documents import Document, ledger_document, match_document, player_document


def seats_in_batches(player_id: int) -> Iterator[list[Seat]]:
    seats = history.seats_of(player_id).iterator()
    while batch := list(islice(seats, 500)):
        yield batch


def everything(player_id: int) -> Document:
    with snapshot():
        player = profiles.by_id(player_id)
        assert player.user is not None
        views = (
            v for seats in seats_in_batches(player_id) for v in history.views(seats, player_id)
        )
        challenges = Challenge.objects.filter(Q(challenger=player) | Q(target=player))
        return player_document(player) | {
            "email": player.user.email,
            "joined": player.user.date_joined,
            "last_login": player.user.last_login,
            "tokens": list(player.user.tokens.values("prefix", "created_at")),
            "blocked": list(player.blocks.values_list("blocked__user__username", flat=True)),
            "matches": [match_document(view) for view in views],
            "sessions": list(
                player.sessions.values(
                    "code", "status", "cards", "opening_purse", "purse", "created_at"
                )
            ),
            "ledger": [ledger_document(entry) for entry in history.statement(player_id)],
            "rating_changes": list(
                player.rating_changes.values(
                    "contest",
                    "match__code",
                    "score",
                    "rating_before",
                    "rating_after",
                    "voided_after",
                )
            ),
            "challenges": list(
                challenges.values(
                    "code", "contest", "rated", "seconds_per_move", "state", "created_at"
                )
            ),
        }
