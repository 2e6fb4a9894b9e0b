"""A match with its seats and moves, and their replay. It holds hidden cards: never render it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from django.db.models import QuerySet

from games.models import statements, venues
from games.models.codes import Format, Game, Mode, Result, Status
from games.models.matches import Match, Seat
from games.models.site_settings import is_member, site
from games.rules import king_and_slave, menus
from games.rules.errors import Forbidden, Missing
from games.rules.pizza import SKIP, Pizza, deal


class Step(NamedTuple):
    turn: int
    seat: int
    action: str


@dataclass
class Record:
    match: Match
    seats: list[Seat]
    steps: list[Step]
    _seats_held: dict[int | None, int | None] = field(default_factory=dict, compare=False)

    @classmethod
    def of(cls, match: Match) -> "Record":
        seats = statements.seats_of(match.pk)
        for seat in seats:
            seat.match = match
        return cls(match, seats, [Step(*move) for move in statements.moves_of(match.pk)])

    @classmethod
    def find(cls, code: str) -> "Record":
        match = statements.find_match.first(code)
        if match is None:
            raise Missing("no_such_match")
        return cls.of(match)

    @property
    def is_pizza(self) -> bool:
        return self.match.game == Game.PIZZA

    @cached_property
    def venue(self) -> venues.Venue:
        return venues.of(self.match.venue)

    @property
    def format(self) -> Format:
        if self.match.series_id is None:
            return Format.SINGLE
        if self.venue.games_in_a_trial:
            return Format.TRIAL
        if self.is_pizza or self.match.one_pair:
            return Format.PAIR
        return Format.SESSION if self.seats[0].stake else Format.DUEL

    @property
    def is_part_of_a_result(self) -> bool:
        """Says whether it is in a pair, a duel or a trial. A session's games each stand alone."""
        return self.format not in (Format.SINGLE, Format.SESSION)

    def whole(self) -> QuerySet[Match]:
        """The games that make one result with this one, and so are voided with it."""
        if self.is_part_of_a_result:
            return Match.objects.filter(series=self.match.series_id)
        return Match.objects.filter(pk=self.match.pk)

    @property
    def player_ids(self) -> list[int]:
        return [seat.player_id for seat in self.seats if seat.player_id]

    @property
    def computer_seat(self) -> int:
        """Returns the computer's seat. Ask it only of a game that has a computer."""
        return 0 if self.seats[0].bot else 1

    def first_pizza(self) -> Pizza:
        return deal(self.match.pile, self.match.max_bite, menus.from_text(self.match.menu))

    def pizza(self) -> Pizza:
        """Adds the bites up without checking them again. `audit` replays them by the rules."""
        bites = [int(step.action) for step in self.steps]
        last = bites[-1] if bites else SKIP
        match, menu = self.match, menus.from_text(self.match.menu)
        return Pizza(match.pile - sum(bites), match.max_bite, last, len(bites) + 1, menu)

    def card_game(self) -> king_and_slave.KingAndSlave:
        game = king_and_slave.deal(self.seats[0].side, self.match.cards)
        shown = sorted(self.revealed())
        for first, second in zip(shown[::2], shown[1::2], strict=True):
            game = game.play(first.action, second.action)
        return game

    def state(self) -> Pizza | king_and_slave.KingAndSlave:
        return self.pizza() if self.is_pizza else self.card_game()

    def revealed(self) -> list[Step]:
        """Returns the moves that anyone may see: all but a card that waits for the other."""
        is_waiting = not self.is_pizza and len(self.steps) % 2
        return self.steps[:-1] if is_waiting else self.steps

    def awaited(self) -> list[int]:
        """The seats whose move it is."""
        if not self.match.active:
            return []
        if self.is_pizza:
            return [len(self.steps) % 2]
        return [1 - self.steps[-1].seat] if len(self.steps) % 2 else [0, 1]

    def is_on_the_way(self, seat: int) -> bool:
        """Says whether this seat's player is yet to arrive. A program arrives by moving."""
        return self.seats[seat].on_the_way and all(step.seat != seat for step in self.steps)

    def awaits_an_arrival(self) -> bool:
        return any(map(self.is_on_the_way, self.awaited()))

    def legal(self, seat: int | None) -> list[int | str]:
        if seat is None or seat not in self.awaited():
            return []
        return list(self.pizza().legal if self.is_pizza else self.card_game().legal(seat))

    def to_move(self) -> int | None:
        awaited = self.awaited()
        return Match.BOTH if len(awaited) == 2 else next(iter(awaited), None)

    def awaits_first_moves(self) -> bool:
        """Says whether it can still be called off, as one of two people has never moved.

        A rated single game never can, or a player would call off each deal that is lost for them.
        Nor can a game of a round, whose rival would be left without points.
        """
        match = self.match
        if self.venue.plays_in_rounds or (match.rated and self.format == Format.SINGLE):
            return False
        return match.mode == Mode.PEOPLE and match.number == 1 and len(self.steps) < 2

    def result_for(self, seat: int) -> str:
        match = self.match
        if match.winner is None:
            return Result.OPEN if match.active else Result.ABORTED
        if match.mode == Mode.HOTSEAT:
            return Result.SHARED
        return Result.WON if match.winner == seat else Result.LOST

    def undoable_turn(self, seat: int) -> int | None:
        """Returns the turn of the last bite that this seat chose in this practice game itself."""
        if self.match.mode != Mode.PRACTICE or self.match.status == Status.ABORTED:
            return None
        skipped = any(step.action == str(SKIP) for step in self.steps)
        chosen = self.steps[self.match.inherited_moves : -2 if skipped else None]
        return next((step.turn for step in reversed(chosen) if step.seat == seat), None)

    def admit(self, viewer_id: int | None) -> None:
        """Raises `GameError` unless this viewer may see the match."""
        if self.seat_of(viewer_id) is None:
            if site().members_only and not is_member(viewer_id):
                raise Forbidden("members_only")
            self.venue.admit(viewer_id)

    def seat_held(self, player_id: int | None) -> int | None:
        if player_id not in self._seats_held:
            self._seats_held[player_id] = self.venue.seat_held(self.match, player_id)
        return self._seats_held[player_id]

    def seat_of(self, player_id: int | None) -> int | None:
        """Returns the player's seat, if any. On one screen it is that of whoever is to move."""
        if (held := self.seat_held(player_id)) is not None:
            return held
        own = next((s.index for s in self.seats if player_id and s.player_id == player_id), None)
        return len(self.steps) % 2 if own is not None and self.match.mode == Mode.HOTSEAT else own
