"""What the members did in the rounds that are over. The computer's moves do not count."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

from games.models import Ending, Game, Match, Status
from games.models.history import revealed_moves
from games.rooms.models import Member, Place, Room, Round
from games.rooms.rules.points import SLAVES_SEAT, swapped
from games.rules import menus, review, tells
from games.rules.king_and_slave import DEFAULT_CARDS, SIDES
from games.rules.pizza import Pizza, deal
from games.rules.review import Accuracy

K = TypeVar("K", bound=Hashable)


class Choice(NamedTuple):
    """A bite in a position that could be won."""

    round: int
    member: int
    match: str
    move: review.Judgement


class Hand(NamedTuple):
    member: int
    side: str
    shown: list[str]


class Missed(NamedTuple):
    """The position in which the most members went wrong, with one game that reached it."""

    example: Choice
    members: int
    wrong_members: int
    bites: Counter[int]


@dataclass
class Figures:
    choices: list[Choice] = field(default_factory=list)
    hands: list[Hand] = field(default_factory=list)
    # Of the games that the cards decided.
    slave_wins: int = 0
    card_games: int = 0
    # These are more often the long ones, which the slave more often wins.
    undecided: int = 0

    def found_by_pile(self) -> dict[int, Accuracy]:
        return _count(self.choices, lambda choice: choice.move.before.left)

    def accuracy_by(self, key: Callable[[Choice], K]) -> dict[K, Accuracy]:
        """As in a review, it leaves out the positions in which every bite wins."""
        return _count((choice for choice in self.choices if choice.move.real_choice), key)

    def habits(self) -> list[tuple[str, list[tells.Habit]]]:
        return [
            (side, tells.habits((h.shown for h in self.hands if h.side == side), DEFAULT_CARDS))
            for side in SIDES
        ]

    def most_missed(self) -> Missed | None:
        met: defaultdict[Pizza, list[Choice]] = defaultdict(list)
        for choice in self.choices:
            met[replace(choice.move.before, turn=1)].append(choice)
        missed = filter(None, map(_missed, met.values()))
        # Of equals the smaller pile, which a class can work out together.
        return max(
            missed, key=lambda m: (m.wrong_members, -m.example.move.before.left), default=None
        )


def finished_rounds(room: Room) -> list[Round]:
    under_way = Place.objects.filter(round__room=room, series__status=Status.ACTIVE)
    return list(room.rounds.exclude(pk__in=under_way.values("round")).order_by("number"))


def of(rounds: Iterable[Round], member: Member | None = None) -> Figures:
    # Those whom the results list.
    places = Place.objects.filter(round__in=list(rounds), member__removed=False)
    places = places.exclude(member__player__user__is_active=False)
    places = places.filter(member=member) if member else places
    sitters = {
        (series, index): (number, member_id)
        for series, index, number, member_id in places.values_list(
            "series", "index", "round__number", "member"
        )
    }
    games = Match.objects.filter(series__in=places.values("series")).exclude(ending=Ending.VOIDED)
    actions = defaultdict(list)
    moves = revealed_moves().filter(match__in=games).order_by("match", "turn", "seat")
    for match_id, action in moves.values_list("match", "action"):
        actions[match_id].append(action)

    found = Figures()
    for game in games.order_by("pk"):
        seated = [sitters.get((game.series_id or 0, swapped(s, game.number))) for s in (0, 1)]
        if game.game == Game.PIZZA:
            found.choices += _choices(game, actions[game.pk], seated)
            continue
        found.hands += [
            Hand(sitter[1], SIDES[seat], actions[game.pk][seat::2])
            for seat, sitter in enumerate(seated)
            if sitter
        ]
        if game.ending == Ending.CARDS:
            found.card_games += 1
            found.slave_wins += game.winner == SLAVES_SEAT
        else:
            found.undecided += bool(actions[game.pk])
    return found


def _choices(
    game: Match, bites: list[str], seated: list[tuple[int, int] | None]
) -> Iterator[Choice]:
    start = deal(game.pile, menu=menus.from_text(game.menu))
    for move in review.judge(start, map(int, bites)):
        if move.winning and move.before.has_choice and (sitter := seated[move.before.mover]):
            yield Choice(*sitter, game.code, move)


def _count(choices: Iterable[Choice], key: Callable[[Choice], K]) -> dict[K, Accuracy]:
    found: dict[K, Accuracy] = {}
    for choice in choices:
        (right, made, by_chance), move = found.get(key(choice), Accuracy()), choice.move
        found[key(choice)] = Accuracy(right + (not move.blunder), made + 1, by_chance + move.luck)
    return found


def _missed(choices: list[Choice]) -> Missed | None:
    wrong = [choice for choice in choices if choice.move.blunder]
    if not wrong:
        return None
    members, wrong_members = (len({c.member for c in each}) for each in (choices, wrong))
    return Missed(wrong[0], members, wrong_members, Counter(c.move.bite for c in choices))
