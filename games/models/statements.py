"""The statements that every move runs. Building them each time took two thirds of a move."""

from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model, QuerySet

from accounts.models import Token
from games.database.prepared import prepared, run
from games.models.matches import Match, Move, Seat
from games.models.players import Player, with_names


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


def lock_player(player_id: int) -> Player:
    (player,) = _locked_player(player_id)
    # PostgreSQL joined the account before it waited, and a guest may have signed up since.
    return (
        _locked_player(player_id)[0]
        if player.is_guest and connection.vendor != "sqlite"
        else player
    )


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
    return with_names(Seat.objects.filter(match=match_id).order_by("index"), "player__user")


@prepared
def moves_of(match_id: int) -> QuerySet[Move, Any]:
    moves = Move.objects.filter(match=match_id).order_by("turn", "seat")
    return moves.values_list("turn", "seat", "action")


@prepared
def token_owner(digest: str) -> QuerySet[Token, tuple[int, int | None]]:
    """The ids of the active user who holds this token, and of their player."""
    return Token.objects.filter(digest=digest, user__is_active=True).values_list(
        "user", "user__player"
    )
