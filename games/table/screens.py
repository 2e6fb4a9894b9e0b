"""What differs between the games on the screen."""

from typing import Any, NamedTuple, Protocol

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import hooks
from games.models import Game, Mode, Opponent
from games.queries.matches import MatchView
from games.rules import menus, solver
from games.table import card_board, pizza_board
from games.table.card_board import CardBoard
from games.table.pizza_board import PizzaBoard


class ShownRating(NamedTuple):
    rating: int
    provisional: bool
    # None while the game is under way.
    gained: int | None


Ratings = list[ShownRating | None]


class Screen(Protocol):
    room: str
    board_template: str
    table_template: str
    lessons_template: str

    def board(self, view: MatchView, since: int | None, step: int | None) -> Any: ...

    def details(self, view: MatchView, board: Any, ratings: Ratings) -> dict[str, Any]:
        """What only this game's templates use."""

    def again(self, view: MatchView, board: Any) -> dict[str, Any]:
        """The form that starts another game like this one."""

    def motion(self, view: MatchView, board: Any) -> str:
        """The classes by which motion.css plays out the news."""

    def position(self, view: MatchView, board: Any) -> str:
        """How things stand, for a screen reader."""


class _Pizzeria:
    room = "pizzeria"
    board_template = "table/_pizza_board.html"
    table_template = "table/_pizza_table.html"
    lessons_template = "review/_pizza_lessons.html"

    def board(self, view: MatchView, since: int | None, step: int | None) -> PizzaBoard:
        return pizza_board.board(view, since=since, step=step)

    def details(self, view: MatchView, board: PizzaBoard, ratings: Ratings) -> dict[str, Any]:
        goes_on = view.active or board.seen < len(view.moves)
        coached = view.mode == Mode.PRACTICE and view.legal
        return {
            "occupants": tuple(zip(view.seats, ratings, strict=True)),
            "mover": board.game.mover if goes_on else None,
            "bites": tuple(board.bites),
            "beat_perfect": view.mode == Mode.COMPUTER
            and view.winner is not None
            and view.winner == view.seat
            and view.seats[1 - view.winner].bot == Opponent.PERFECT,
            "can_move": bool(view.legal),
            "hint": self._hint(view, board) if coached else None,
        }

    def _hint(self, view: MatchView, board: PizzaBoard) -> dict[str, Any]:
        if hooks.is_withheld(board.game.menu, view.seats[view.seat or 0].player_id):
            return {"withheld": True}
        return {"bites": solver.winning_bites(board.game)}

    def again(self, view: MatchView, board: PizzaBoard) -> dict[str, Any]:
        if view.inherited_moves:
            return {
                "url": reverse("retry", args=[view.id]),
                "fields": {"turn": view.inherited_moves + 1},
            }
        own, other = sorted(view.seats, key=lambda seat: bool(seat.bot))
        fields: dict[str, Any] = {"opponent": other.bot, "max_bite": board.game.max_bite}
        if board.game.menu:
            # A position that was set up comes again whole. Otherwise the chef draws afresh.
            set_up = view.mode == Mode.PRACTICE or view.pile_chosen
            menu = {"bites": menus.as_text(board.game.menu)} if set_up else {"max_bite": 0}
            fields = {"opponent": other.bot, **menu}
        if view.mode == Mode.HOTSEAT:
            fields |= {"name_a": own.name, "name_b": other.name}
        if view.mode == Mode.PRACTICE or view.pile_chosen:
            fields["pile"] = view.pile
        if view.mode == Mode.PRACTICE or view.starter_chosen:
            fields["first"] = "them" if own.index else "me"
        return {"url": reverse("pizza"), "fields": fields}

    def motion(self, view: MatchView, board: PizzaBoard) -> str:
        return f"animated last-beat-{len(board.beats) - 1}"

    def position(self, view: MatchView, board: PizzaBoard) -> str:
        left = ngettext("%(left)s pizza left", "%(left)s pizzas left", board.game.left)
        return left % {"left": board.game.left} + "." if view.active else ""


class _Cardroom:
    room = "cardroom"
    board_template = table_template = "table/_card_board.html"
    lessons_template = "review/_card_lessons.html"

    def board(self, view: MatchView, since: int | None, step: int | None) -> CardBoard:
        return card_board.board(view, since=since, step=step)

    def details(self, view: MatchView, board: CardBoard, ratings: Ratings) -> dict[str, Any]:
        near, far = (ratings[hand.seat.index] for hand in (board.near, board.far))
        return {"near_rating": near, "far_rating": far}

    def again(self, view: MatchView, board: CardBoard) -> dict[str, Any]:
        return {"url": reverse("reader"), "fields": {"cards": board.cards}}

    def motion(self, view: MatchView, board: CardBoard) -> str:
        if board.turning:
            return "animated turning"
        return "animated dealt" if not board.seen and len(view.awaited) == 2 else "animated"

    def position(self, view: MatchView, board: CardBoard) -> str:
        return f"{board.far.seat.name}: {_('has chosen')}." if board.far.has_chosen else ""


SCREENS: dict[str, Screen] = {Game.PIZZA: _Pizzeria(), Game.KING_AND_SLAVE: _Cardroom()}
