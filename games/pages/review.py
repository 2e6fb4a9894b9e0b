"""Stepping through a finished match, with what the solver or the odds say about it."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games import hooks
from games.messages import explain, narrate
from games.models import Ending, Mode
from games.models.codes import Format
from games.pages.advantage import advantage
from games.queries.matches import MatchView, judgements, load, seats_by_move
from games.queries.seats import SeatView
from games.rules import betting, fairness, marks, menus, review, solver
from games.rules.errors import Conflict
from games.rules.king_and_slave import KingAndSlave
from games.rules.pizza import SKIP, Pizza
from games.table.pile import Landing, marked
from games.table.pizza_board import PizzaBoard
from games.table.table import table_of
from games.web.access import attend, hides_ratings, number_in, viewer_id


@dataclass(frozen=True)
class Note:
    """What the review says about the move that is about to be played."""

    move: review.Judgement
    # Who is winning, and what the player to move can do about it.
    standing: str
    played: str
    why: str
    line: list[tuple[str, int]]


def review_page(request: HttpRequest, code: str) -> HttpResponse:
    view = load(code, viewer_id(request))
    try:
        _check_reviewable(view)
    except Conflict as error:
        messages.info(request, explain(error))
        return redirect("match", code)
    attend(request, view)
    steps = view.state.turn - 1
    asked = number_in(request.GET, "step")
    step = min(_opening_step(view) if asked is None else asked, steps)
    since = step - 1 if number_in(request.GET, "from") == step - 1 else None
    table = table_of(view, since=since, step=step, with_ratings=not hides_ratings(request))
    context = vars(table) | {"step": step, "steps": steps}
    if isinstance(view.state, KingAndSlave):
        context |= _card_lessons(view, view.state)
    elif isinstance(table.board, PizzaBoard):
        context |= _pizza_lessons(table.board, step)
    return render(request, "review/review.html", context)


def _check_reviewable(view: MatchView) -> None:
    if not view.reviewable:
        raise Conflict("not_finished" if view.active else "pair_not_over")
    view.venue.check_reviewable(view.id)
    set_up = view.pile_chosen or view.mode in (Mode.PRACTICE, Mode.HOTSEAT)
    if set_up and hooks.is_withheld(getattr(view.state, "menu", ()), view.viewer_id):
        raise Conflict("review_withheld")


def _opening_step(view: MatchView) -> int:
    """Picks where a review opens: at the viewer's deciding mistake, if they made one."""
    lost = view.seat is not None and (view.mode == Mode.HOTSEAT or view.winner != view.seat)
    if lost and isinstance(view.state, Pizza):
        mistake = _verdict(view, judgements(view)[view.inherited_moves :]).get("mistake")
        if mistake:
            return int(mistake.before.turn) - 1
    return view.inherited_moves


def _pizza_lessons(board: PizzaBoard, step: int) -> dict[str, Any]:
    view, viewer = board.view, board.view.viewer_id
    moves, sitters = judgements(view), seats_by_move(view)
    mover, move = sitters[step][step % 2], moves[step] if step < len(moves) else None
    # A practice game's first moves were made by the original game's players.
    own = moves[view.inherited_moves :]
    accuracy = [(seat.label, review.accuracy(own, seat.index)) for seat in view.seats]
    shared_a_screen = view.seat is not None and view.mode == Mode.HOTSEAT
    found: dict[str, Any] = {
        "moves": own,
        "advantage": advantage(own, step),
        "accuracy": [
            (name, each) for name, each in accuracy if each.choices and not each.could_be_luck
        ],
        "note": _note(move, sitters[step]) if move else None,
        "copied": step < view.inherited_moves,
        "in_place_of": "" if mover.is_you or shared_a_screen else mover.name,
    }
    if view.format == Format.PAIR and view.series:
        codes = [code for code, _winner in view.series.games]
        found["pair"] = [_summary(load(code, viewer)) for code in codes] if len(codes) == 2 else []
    if not hooks.is_withheld(board.game.menu, viewer):
        found["menu"] = menus.as_text(board.game.menu)
        found["board"] = _with_marks(board, move)
    found |= _verdict(view, own)
    return found | {"shows_mistake": move is not None and move == found.get("mistake")}


def _with_marks(board: PizzaBoard, move: review.Judgement | None) -> PizzaBoard:
    """Adds the true marks. At a mistake it tags where that bite and the good ones land."""
    bites = (move.bite, *move.winning) if move and move.blunder else ()
    landings = tuple(Landing(bite, place > 0) for place, bite in enumerate(bites))
    solved = marks.solved(board.game.bites, board.view.pile)
    return replace(board, pile=marked(board.pile, solved, board.game.left * bool(bites), landings))


def _summary(game: MatchView) -> dict[str, Any]:
    moves = judgements(game)
    chosen = [move for move in moves if move.before.has_choice]
    return {"match": game, "bites": chosen, "advantage": advantage(moves, -1)}


def _verdict(view: MatchView, moves: list[review.Judgement]) -> dict[str, Any]:
    assert isinstance(view.state, Pizza)
    if view.winner is None:
        return {}
    loser = view.seats[1 - view.winner]
    still_winning = solver.solve(view.state).wins == (view.state.mover == loser.index)
    mistake = None if still_winning else review.last_blunder(moves, loser.index)
    tell = partial(loser.tell, turn=mistake.before.turn if mistake else view.inherited_moves + 1)
    if still_winning and view.ending == Ending.TIMEOUT:
        text = tell(
            _("You were winning when time ran out."), _("%(name)s was winning when time ran out.")
        )
    elif still_winning and view.ending == Ending.LEFT_ROOM:
        text = tell(
            _("You left the room in a winning position."),
            _("%(name)s left the room in a winning position."),
        )
    elif still_winning:
        text = tell(
            _("You resigned in a winning position."), _("%(name)s resigned in a winning position.")
        )
    elif mistake:
        text = tell(
            _("Your last chance to win was at move %(turn)s."),
            _("%(name)s had a last chance to win at move %(turn)s."),
        )
    elif view.inherited_moves:
        text = tell(
            _("You took over a lost position at move %(turn)s, and got no chance after that."),
            _("%(name)s took over a lost position at move %(turn)s, and got no chance after that."),
        )
    else:
        text = tell(
            _("You never had a win in this game. No bite would have changed that."),
            _("%(name)s never had a win in this game. No bite would have changed that."),
        )
    return {"verdict": text, "mistake": mistake}


def _note(move: review.Judgement, seats: list[SeatView]) -> Note:
    mover = seats[move.before.mover]
    played = narrate(move.before, move.bite, None if mover.is_you else mover.name)
    why, line = "", []
    if move.blunder:
        bites = solver.best_line(move.before)
        why = _why_it_wins(move.before, bites[0])
        line = [(seats[(mover.index + i) % 2].label, bite) for i, bite in enumerate(bites)]
    return Note(move, _standing(move, seats), played, why, line)


def _why_it_wins(game: Pizza, bite: int) -> str:
    left = game.left - bite
    if left == 1:
        why = _("Eating %(bite)s wins: it leaves the opponent only the poison.")
    elif solver.solve(replace(game, left=left, last=SKIP)).wins:
        why = _("Eating %(bite)s wins: it leaves %(left)s, where only another %(bite)s would win.")
    else:
        why = _("Eating %(bite)s wins: it leaves %(left)s, where every bite loses.")
    return why % {"bite": bite, "left": left}


def _standing(move: review.Judgement, seats: list[SeatView]) -> str:
    leads = seats[move.leader_before].tell(_("You are winning."), _("%(name)s is winning."))
    if not move.before.has_choice:
        return f"{leads} {_('This step is forced.')}"
    if move.winning:
        return f"{leads} {_('To win, eat')}: {' / '.join(map(str, move.winning))}"
    no_way = seats[move.before.mover].tell(
        _("You have no bite that wins against perfect play."),
        _("%(name)s has no bite that wins against perfect play."),
    )
    return f"{leads} {no_way}"


def _card_lessons(view: MatchView, game: KingAndSlave) -> dict[str, Any]:
    side = view.seats[view.seat or 0].side
    found: dict[str, Any] = {"side": side, "chance": float(betting.win_chance(side, game.cards))}
    if view.reveal:
        found["sealed_round"] = fairness.sealed_round(view.reveal)
        computer = next(seat.index for seat in view.seats if seat.bot)
        found["computer_cards"] = " ".join(cards[computer] for cards in game.rounds)
    return found
