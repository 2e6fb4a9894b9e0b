"""The statements that every move runs, written out.

Building them through the ORM took two thirds of a move's time. They are the same on SQLite and
PostgreSQL, but for the row lock.
"""

from datetime import UTC, datetime
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model

from accounts.models import User
from games.models.matches import Match, Seat
from games.models.players import Player

_MATCH_COLUMNS = [field.attname for field in Match._meta.fields]
_MATCH = f"SELECT {', '.join(_MATCH_COLUMNS)} FROM games_match WHERE code = %s"
_SEAT_COLUMNS = [field.attname for field in Seat._meta.fields]
_SEATS = (
    "SELECT "
    + "".join(f'seat."{column}", ' for column in _SEAT_COLUMNS)
    + "account.id, account.is_active, account.username FROM games_seat seat"
    " LEFT JOIN games_player player ON player.id = seat.player_id"
    " LEFT JOIN accounts_user account ON account.id = player.user_id"
    ' WHERE seat.match_id = %s ORDER BY seat."index"'
)


def run(sql: str, *parameters: Any) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return cursor.fetchall() if cursor.description else []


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
    row_lock = " FOR NO KEY UPDATE" if lock and connection.vendor == "postgresql" else ""
    for row in run(_MATCH + row_lock, code):
        # SQLite returns times without their zone.
        values = [v.replace(tzinfo=v.tzinfo or UTC) if isinstance(v, datetime) else v for v in row]
        return Match.from_db(DEFAULT_DB_ALIAS, _MATCH_COLUMNS, values)
    return None


def seats_of(match: Match) -> list[Seat]:
    """Each with as much of its player as a name and a link need."""
    seats = []
    for *columns, user_id, is_active, username in run(_SEATS, match.pk):
        seat = Seat.from_db(DEFAULT_DB_ALIAS, _SEAT_COLUMNS, columns)
        seat.match = match
        if seat.player_id:
            seat.player = Player.from_db(
                DEFAULT_DB_ALIAS, ["id", "user_id"], [seat.player_id, user_id]
            )
            if user_id:
                account = [user_id, is_active, username]
                seat.player.user = User.from_db(
                    DEFAULT_DB_ALIAS, ["id", "is_active", "username"], account
                )
        seats.append(seat)
    return seats


def moves_of(match: Match) -> list[tuple[Any, ...]]:
    sql = "SELECT turn, seat, action FROM games_move WHERE match_id = %s ORDER BY turn, seat"
    return run(sql, match.pk)
