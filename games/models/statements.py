"""The statements that every move runs. Building them each time took two thirds of a move."""

from typing import Any

from django.db import connection
from django.db.models import Model, QuerySet

from accounts.models import Token
from games.database.prepared import prepared, run
from games.models.matches import Match, Move, Seat
from games.models.players import Player, with_names


def update(row: Model, *columns: str) -> None:
    """Like `row.save(update_fields=columns)`, but only for plain values, by column name."""
    changes = ", ".join([f'"{name}" = %s' for name in columns])
    values = [getattr(row, name) for name in columns]
    run(f"UPDATE {row._meta.db_table} SET {changes} WHERE id = %s", *values, row.pk)


def insert(model: type[Model], **columns: object) -> None:
    """Inserts one row with plain SQL. The model's defaults do not apply."""
    names, places = '", "'.join(columns), ", ".join(["%s"] * len(columns))
    run(f'INSERT INTO {model._meta.db_table} ("{names}") VALUES ({places})', *columns.values())


def lock_player(player_id: int) -> Player:
    (player,) = _locked_player(player_id)
    # PostgreSQL joined the account before it waited, and a guest may have signed up since.
    if player.is_guest and connection.vendor != "sqlite":
        (player,) = _locked_player(player_id)
    return player


@prepared
def _locked_player(player_id: int) -> QuerySet[Player]:
    # A full row lock would block every insert that merely refers to the row.
    locked = Player.objects.select_for_update(no_key=True, of=["self"])
    return with_names(locked.filter(pk=player_id), "user")


@prepared
def find_match(code: str) -> QuerySet[Match]:
    return Match.objects.filter(code=code)


@prepared
def lock_version(code: str) -> QuerySet[Match, int]:
    locked = Match.objects.select_for_update(no_key=True)
    return locked.filter(code=code).values_list("version", flat=True)


@prepared
def seats_of(match_id: int) -> QuerySet[Seat]:
    seats = Seat.objects.filter(match=match_id).order_by("index")
    return with_names(seats, "player__user").defer("player__created_at")


@prepared
def moves_of(match_id: int) -> QuerySet[Move, Any]:
    moves = Move.objects.filter(match=match_id).order_by("turn", "seat")
    return moves.values_list("turn", "seat", "action")


@prepared
def token_owner(digest: str) -> QuerySet[Token, tuple[int, int | None]]:
    """The ids of the active user who holds this token, and of their player."""
    held = Token.objects.filter(digest=digest, user__is_active=True)
    return held.values_list("user", "user__player")
