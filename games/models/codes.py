"""The codes that the tables store, with their words."""

from enum import StrEnum

from django.db import models
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

# No look-alikes, since addresses get read aloud and copied from a blackboard.
_ID_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"


def new_id() -> str:
    """Draws an id. It starts with a letter, since a spreadsheet takes 273e924342 for a number."""
    code = get_random_string(10, _ID_ALPHABET)
    return new_id() if code[0].isdigit() else code


class Game(models.TextChoices):
    PIZZA = "pizza", _("Poisoned Pizza")
    KING_AND_SLAVE = "king_and_slave", _("King and Slave")

    @property
    def contest(self) -> "Contest":
        return Contest.PIZZA if self == Game.PIZZA else Contest.DUEL


class Contest(models.TextChoices):
    """What two people can play, and be rated at."""

    PIZZA = "pizza", _("Poisoned Pizza")
    DUEL = "duel", _("King and Slave duel")


class Mode(models.TextChoices):
    COMPUTER = "computer", _("Against the computer")
    PRACTICE = "practice", _("Practice")
    HOTSEAT = "hotseat", _("Two on one screen")
    PEOPLE = "people", _("Between people")


class Opponent(models.TextChoices):
    """The core's kinds of opponent. A feature adds computers through `characters.CHARACTERS`."""

    EASY = "easy", _("Easy computer")
    MEDIUM = "medium", _("Medium computer")
    PERFECT = "perfect", _("Perfect computer")
    DEALER = "dealer", _("Computer")
    READER = "reader", _("The Reader")
    HOTSEAT = "hotseat", _("Friend on one screen")
    PERSON = "person", _("Another player")


class Side(models.TextChoices):
    KING = "king", _("King")
    SLAVE = "slave", _("Slave")


class Status(models.TextChoices):
    ACTIVE = "active", _("Under way")
    FINISHED = "finished", _("Finished")
    ABORTED = "aborted", _("Aborted")


class Ending(models.TextChoices):
    POISON = "poison", _("The poison was eaten")
    CARDS = "cards", _("Decided by the cards")
    RESIGNED = "resigned", _("Resignation")
    TIMEOUT = "timeout", _("Time ran out")
    NO_SHOW = "no_show", _("A player never moved")
    BOTH_LATE = "both_late", _("Both players ran out of time")
    LEFT_ROOM = "left_room", _("A player left the room")
    STOPPED = "stopped", _("The host ended the round")
    VOIDED = "voided", _("Voided by staff")


class Result(models.TextChoices):
    OPEN = "open", _("Under way")
    WON = "won", _("Won")
    LOST = "lost", _("Lost")
    # The account holder played both seats, so neither result is theirs.
    SHARED = "shared", _("Played on one screen")
    ABORTED = "aborted", _("Aborted")


class Board(models.TextChoices):
    BALANCE = "balance", _("Balance")
    PIZZA = "pizza", _("Pizza rating")
    DUEL = "duel", _("Duel rating")
    EASY = "easy", _("Wins: easy")
    MEDIUM = "medium", _("Wins: medium")
    PERFECT = "perfect", _("Wins: perfect")


class Format(StrEnum):
    """How games add up to a result. A match is dealt by its game, and settled by its format."""

    SINGLE = "single"
    SESSION = "session"
    PAIR = "pair"
    DUEL = "duel"
    TRIAL = "trial"
