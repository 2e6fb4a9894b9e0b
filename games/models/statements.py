"""The statements that every move runs, written out.

Building them through the ORM took two thirds of a move's time. They are the same on SQLite and
PostgreSQL, but for the row lock.
"""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model
from django.utils import timezone

from accounts.models import User
from games.database import raw
from games.models.matches import Match, Seat
from games.models.players import Player
from games.models.ratings import Rating

M = TypeVar("M", bound=Model)

_OF_ACCOUNT = ["is_active", "username", "is_guest", "nickname"]
_ACCOUNT = ", ".join(f"account.{name}" for name in _OF_ACCOUNT)
_ITS_ACCOUNT = "LEFT JOIN accounts_user account ON account.id = player.user_id"


def run(sql: str, *parameters: Any) -> list[tuple[Any, ...]]:
    return raw.rows(sql, parameters)


def update(row: Model, *names: str) -> None:
    """Does what `row.save(update_fields=names)` would."""
    fields: list[Any] = [row._meta.get_field(name) for name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    run(f"UPDATE {row._meta.db_table} SET {changes} WHERE id = %s", *_values(row, fields), row.pk)


def insert(row: Model) -> None:
    """Does what `row.save()` would for a new row, but leaves its id unset."""
    fields = [field for field in row._meta.fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    places = ", ".join(["%s"] * len(fields))
    run(f"INSERT INTO {row._meta.db_table} ({columns}) VALUES ({places})", *_values(row, fields))


def _values(row: Model, fields: list[Any]) -> list[Any]:
    database = connections[DEFAULT_DB_ALIAS]
    return [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]


def token_owner(digest: str) -> tuple[int, int | None] | None:
    """The ids of the active user who holds this token, and of their player."""
    rows = run(
        "SELECT account.id, player.id FROM accounts_token token"
        " JOIN accounts_user account ON account.id = token.user_id AND account.is_active"
        " LEFT JOIN games_player player ON player.user_id = account.id WHERE token.digest = %s",
        digest,
    )
    return next(iter(rows), None)


def find_match(code: str, *, lock: bool = False) -> Match | None:
    sql = f"SELECT {_columns(Match, 'game')} FROM games_match game WHERE code = %s"
    return next((_build(Match, row) for row in run(sql + _row_lock("game", lock), code)), None)


def lock_version(match: Match) -> int:
    sql = "SELECT version FROM games_match game WHERE id = %s" + _row_lock("game")
    return int(run(sql, match.pk)[0][0])


def lock_player(player_id: int) -> Player:
    sql = f"SELECT {_columns(Player, 'player')}, {_ACCOUNT} FROM games_player player {_ITS_ACCOUNT}"
    (row,) = run(f"{sql} WHERE player.id = %s{_row_lock('player')}", player_id)
    if _row_lock("player") and row[_OF_ACCOUNT.index("is_guest") - len(_OF_ACCOUNT)]:
        # PostgreSQL joined the account before it waited, and a guest may have signed up since.
        (row,) = run(f"{sql} WHERE player.id = %s", player_id)
    player = _build(Player, row[: -len(_OF_ACCOUNT)])
    if player.user_id:
        player.user = _account(player.user_id, row)
    return player


def seats_of(match: Match) -> list[Seat]:
    """Each with as much of its player as a name and a link need."""
    sql = (
        f"SELECT {_columns(Seat, 'seat')}, player.user_id, {_ACCOUNT} FROM games_seat seat"
        f" LEFT JOIN games_player player ON player.id = seat.player_id {_ITS_ACCOUNT}"
        ' WHERE seat.match_id = %s ORDER BY seat."index"'
    )
    seats = []
    for row in run(sql, match.pk):
        *values, user_id = row[: -len(_OF_ACCOUNT)]
        seat = _build(Seat, values, match=match)
        if seat.player_id:
            account = {"user": _account(user_id, row)} if user_id else {}
            seat.player = raw.stored(
                Player, ["id", "user_id"], [seat.player_id, user_id], **account
            )
        seats.append(seat)
    return seats


def moves_of(match: Match) -> list[tuple[Any, ...]]:
    sql = "SELECT turn, seat, action FROM games_move WHERE match_id = %s ORDER BY turn, seat"
    return run(sql, match.pk)


def add_move(match: Match, turn: int, seat: int, action: str) -> None:
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    sql = "INSERT INTO games_move (match_id, turn, seat, action, created_at)"
    run(f"{sql} VALUES (%s, %s, %s, %s, %s)", match.pk, turn, seat, action, now)


def rating_of(player: Player, contest: str) -> Rating:
    """Unsaved, for a player who has none yet."""
    sql = (
        f"SELECT {_columns(Rating, 'r')} FROM games_rating r WHERE player_id = %s AND contest = %s"
    )
    rows = run(sql, player.pk, str(contest))
    return _build(Rating, rows[0]) if rows else Rating(player=player, contest=contest)


@cache
def _columns(model: type[Model], alias: str) -> str:
    return ", ".join(f'{alias}."{field.column}"' for field in model._meta.fields)


def _row_lock(alias: str, wanted: bool = True) -> str:
    # NO KEY: a full row lock would block every insert that merely refers to the row.
    return f" FOR NO KEY UPDATE OF {alias}" if wanted and connection.vendor == "postgresql" else ""


@cache
def _attributes(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.fields]


def _build(model: type[M], row: Sequence[Any], **related: Model) -> M:
    # SQLite returns times without their zone.
    values = [v.replace(tzinfo=v.tzinfo or UTC) if isinstance(v, datetime) else v for v in row]
    return raw.stored(model, _attributes(model), values, **related)


def _account(user_id: int, row: Sequence[Any]) -> User:
    """From the last columns of a row."""
    return raw.stored(User, ["id", *_OF_ACCOUNT], [user_id, *row[-len(_OF_ACCOUNT) :]])
