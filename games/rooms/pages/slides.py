"""The debrief: the room's figures as pictures, one step at a time."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games.models import Contest
from games.pages.pattern import pattern_of
from games.rooms.models import Room, Round
from games.rooms.queries import figures
from games.rooms.queries.results import ROUNDS_SHOWN
from games.rooms.rules.chance import band, of_each_count
from games.rules import betting, menus, solver
from games.rules.king_and_slave import DEFAULT_CARDS, SLAVE
from games.rules.pizza import LARGEST_RANDOM_PILE, Pizza, deal
from games.rules.review import Accuracy
from games.table.pile import draw_pile

# The luck slide shades the counts of wins that chance alone gives at least this often.
BAND = 0.95

Context = dict[str, Any]


class Bar(NamedTuple):
    label: str
    times: int
    out_of: int
    # The share that the bar is to be compared with.
    mark: float

    @property
    def share(self) -> float:
        return self.times / self.out_of if self.out_of else 0


@dataclass(frozen=True)
class Slide:
    template: str
    subject: str
    step: int
    steps: int
    previous: str
    next: str
    # The room's other subjects: each one's first slide, and its name.
    others: list[tuple[str, str]]
    shows: Context


def first_of(subject: str) -> str:
    return f"{subject}-1"


def first_of_pizza_after_cards(room: Room, latest: Round) -> str:
    """Names the last pizza round's first slide, if the latest round was cards.

    The host can then reach it without the cards' first slide, which gives their theory away.
    """
    pizzas = room.rounds.filter(contest=Contest.PIZZA).order_by("number")
    last = pizzas.last() if latest.contest == Contest.DUEL else None
    return first_of(last.subject) if last else ""


def revealed_by(name: str) -> str | None:
    """Returns the subject whose theory a slide reveals: pizza's last, or any of the cards'."""
    subject, _dash, step = name.partition("-")
    return subject if subject == "cards" or step == str(len(_steps_of(subject))) else None


def rounds_behind(room: Room, name: str) -> list[Round]:
    """Lists all the room's finished rounds, or none if none of them has a slide of this name."""
    subject, _dash, step = name.partition("-")
    steps = [str(number) for number in range(1, len(_steps_of(subject)) + 1)]
    rounds = figures.finished_rounds(room) if step in steps else []
    return rounds if any(each.subject == subject for each in rounds) else []


def draw(room: Room, name: str) -> Slide | None:
    rounds = rounds_behind(room, name)
    if not rounds:
        return None
    subject, _dash, number = name.partition("-")
    steps, step = _steps_of(subject), int(number)
    template, shows = steps[step - 1]
    recent = dict.fromkeys(each.subject for each in reversed(rounds) if each.subject != subject)
    return Slide(
        template=f"rooms/slides/_{template}.html",
        subject=_name_of(subject),
        step=step,
        steps=len(steps),
        previous=f"{subject}-{step - 1}" if step > 1 else "",
        next=f"{subject}-{step + 1}" if step < len(steps) else "",
        others=[(first_of(each), _name_of(each)) for each in recent],
        shows=shows(room, [each for each in rounds if each.subject == subject]),
    )


def habit_charts(counted: figures.Figures) -> list[tuple[str, list[Bar]]]:
    return [
        (side, [Bar(str(h.round), h.played, h.reached, h.ideal) for h in habits])
        for side, habits in counted.habits()
    ]


def _name_of(subject: str) -> str:
    names = {"cards": _("King and Slave"), "classic": _("Poisoned Pizza")}
    return names.get(subject) or _("Menu %(bites)s") % {"bites": ", ".join(subject)}


def _bar(label: int, accuracy: Accuracy) -> Bar:
    right, choices, by_chance = accuracy
    return Bar(str(label), right, choices, by_chance / choices if choices else 0)


def _by_pile(room: Room, rounds: list[Round]) -> Context:
    found = figures.of(room, rounds).found_by_pile()
    piles = range(max(found, default=0), min(found, default=1) - 1, -1)
    return {"bars": [_bar(left, found.get(left, Accuracy())) for left in piles]}


def _by_round(room: Room, rounds: list[Round]) -> Context:
    found = figures.of(room, rounds[-ROUNDS_SHOWN:]).accuracy_by("round__number")
    return {"bars": [_bar(number, found[number,]) for (number,) in sorted(found)]}


def _question(room: Room, rounds: list[Round]) -> Context:
    counted = figures.of(room, rounds)
    missed = counted.most_missed()
    if missed is None:
        return {"had_choices": counted.choices.exists()}
    game = replace(_pizza_of(rounds), left=missed.left, last=missed.last, turn=missed.turn)
    winning = solver.winning_bites(game)
    bites = [(size, size in winning, missed.bites[size]) for size in game.bites]
    return {"missed": missed, "game": game, "pile": draw_pile(game.left, game), "bites": bites}


def _answer(room: Room, rounds: list[Round]) -> Context:
    found = _question(room, rounds)
    if "game" in found:
        line = solver.best_line(found["game"])
        lefts = (found["game"].left - eaten for eaten in accumulate(line))
        found["line"] = list(zip(line, lefts, strict=True))
    return found | {"answered": True}


def _pattern(room: Room, rounds: list[Round]) -> Context:
    return {"pattern": pattern_of(_pizza_of(rounds))}


def _pizza_of(rounds: list[Round]) -> Pizza:
    return deal(LARGEST_RANDOM_PILE, menu=menus.from_text(rounds[0].menu))


def _habits(room: Room, rounds: list[Round]) -> Context:
    sides = habit_charts(figures.of(room, rounds))
    return {"sides": sides, "played": any(bars[0].out_of for _side, bars in sides)}


def _luck(room: Room, rounds: list[Round]) -> Context:
    games, wins, cut_short = figures.of(room, rounds).card_games()
    if not games:
        return {}
    chance = float(betting.win_chance(SLAVE, DEFAULT_CARDS))
    chances = of_each_count(games, chance)
    (low, high), (first, last) = band(chances, BAND), band(chances, 0.999)
    counts = range(min(first, wins), max(last, wins) + 1)
    every = -(-len(counts) // 25)
    columns = [
        {
            "count": count,
            "labelled": count == wins or (count % every == 0 and abs(count - wins) >= every),
            "height": max(round(100 * chances[count] / max(chances)), 1),
            "css": "ours" if count == wins else "likely" if low <= count <= high else "",
        }
        for count in counts
    ]
    verdict = "more" if wins > high else "fewer" if wins < low else "usual"
    return {
        "games": games, "wins": wins, "share": wins / games, "chance": chance,
        "low": low, "high": high, "columns": columns, "verdict": verdict,
        "left_out": cut_short,
    }  # fmt: skip


def _steps_of(subject: str) -> list[tuple[str, Callable[[Room, list[Round]], Context]]]:
    if subject == "cards":
        return [("habits", _habits), ("luck", _luck)]
    return [
        ("by_pile", _by_pile),
        ("by_round", _by_round),
        ("position", _question),
        ("position", _answer),
        ("pattern", _pattern),
    ]
