"""Where a match is played: on the open site, or in a feature such as a room."""

from collections.abc import Callable
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.urls import reverse

from games.models.matches import Match, Seat, Series


class Setting(NamedTuple):
    """How a table names its venue, and where it leads after the last game."""

    name: str
    note: str = ""
    # Where a player goes after the last game, and the words on that button.
    url: str = ""
    way_on: str = ""


class Venue:
    """Where a match is played. This class is the open site, and a feature subclasses it.

    `Match.venue` holds the subclass's `name`, a colon, and a `key` of its choosing.
    """

    name = ""
    # Its results are on the boards and on profiles.
    counts = True
    # Anyone may watch its games, and the lobby lists them.
    is_public = True
    # After a game it offers a way on of its own, in place of a rematch or a next step.
    has_own_way_on = False
    # It deals players in by rounds, unasked. They are led to the table, and cannot call a game off.
    plays_in_rounds = False
    # Its series are trials of at most this many games.
    games_in_a_trial = 0
    # The purse that wins one of its trials for money.
    target = 0
    # At its pizza tables the player can mark the pizzas.
    has_pad = False

    def __init__(self, key: str = "") -> None:
        self.key = key

    @property
    def stored(self) -> str:
        return f"{self.name}:{self.key}" if self.name else ""

    def admit(self, viewer_id: int | None) -> None:
        """Raises `GameError` unless this viewer, who has no seat, may see its games."""

    def setting(self, *, game: str, over: bool) -> Setting | None:
        return None

    def above_the_cards(self, number: int) -> str:
        """Returns HTML to show above this game's cards. It is drawn again only at the end."""
        return ""

    def where_to_bet(self, series_code: str) -> str:
        return reverse("session", args=[series_code])

    def most_to_stake(self, purse: int) -> int:
        return purse

    def explain(self, ending: str, viewer_id: int | None) -> str:
        """Returns the venue's own words, if it has any, for a game that was not played out."""
        return ""

    def check_reviewable(self, match_code: str) -> None:
        """Raises `GameError` while a finished game's solution would spoil others."""

    def attend(self, player_id: int) -> None:
        """Hears that the player has the table in front of them. It must not write."""

    def seat_held(self, match: Match, viewer_id: int | None) -> int | None:
        """Returns a seat that counts as this viewer's, whichever player it was dealt to."""
        return None

    @classmethod
    def seats_held(cls, player_id: int) -> QuerySet[Seat]:
        return Seat.objects.none()

    @classmethod
    def rival_in(cls, trial: Series) -> str:
        """Returns the code of the trial's computer, or "" if the trial is not this venue's."""
        return ""


_kinds: dict[str, type[Venue]] = {"": Venue}


def register(kind: type[Venue]) -> None:
    _kinds[kind.name] = kind


def of(stored: str) -> Venue:
    name, _colon, key = stored.partition(":")
    return _kinds[name](key)


def counted(field: str = "match__venue") -> Q:
    return _among(field, lambda kind: kind.counts)


def public(field: str = "match__venue") -> Q:
    return _among(field, lambda kind: kind.is_public)


def seats_held(player_id: int) -> QuerySet[Seat]:
    held = [Q(pk__in=kind.seats_held(player_id).values("pk")) for kind in _kinds.values()]
    return Seat.objects.filter(Q(*held, _connector=Q.OR))


def rival_in(trial: Series) -> str:
    return next(filter(None, (kind.rival_in(trial) for kind in _kinds.values())), "")


def _among(field: str, is_wanted: Callable[[type[Venue]], bool]) -> Q:
    # Prepared queries call this. The venues are registered at the start, and never change.
    names = filter(None, (kind.name for kind in filter(is_wanted, _kinds.values())))
    features = [(f"{field}__startswith", f"{name}:") for name in names]
    return Q((field, ""), *features, _connector=Q.OR)
