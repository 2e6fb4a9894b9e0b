"""Starting a round, and ending it early."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import QuerySet, Sum
from django.utils import timezone

from games.models import Contest, Ending, Match, Opponent, Seat, Status
from games.models.history import live_seats
from games.models.live import LIVE_CLOCK
from games.models.record import Record
from games.play import challenges, deals, endings, players, transaction
from games.play.terms import Terms
from games.play.transaction import lock_many_players, notify, writing
from games.rooms.models import PRESENT, Place, Room, Round
from games.rooms.play import attendance
from games.rooms.rules import pairing
from games.rules import king_and_slave, menus, pizza
from games.rules.errors import Conflict, Invalid, Missing, TooMany

MOST_ROUNDS = 500
# Who plays the odd member out. Medium loses to whoever has worked out the end, as a pupil would.
_COMPUTER = {Contest.PIZZA.value: Opponent.MEDIUM, Contest.DUEL.value: Opponent.DEALER}


def start(
    room: Room, *, number: int, contest: str, seconds_per_move: int, menu: bool | Sequence[int] = ()
) -> None:
    """Pairs those present and deals a round, unless it exists. A `menu` of True draws one."""
    terms = Terms(contest, rated=False, seconds_per_move=seconds_per_move)
    terms.check()
    if menu and contest != Contest.PIZZA:
        raise Invalid("pizza_only")
    pizzas = _draw_pizzas(room, menu) if contest == Contest.PIZZA else None
    attendance.store()
    while _is_due(room, number):
        # Pair before locking: 200 take a tenth of a second, for which no move should wait.
        present = _present(room, seconds_per_move)
        if not _is_due(room, number):
            return  # Another tab has dealt it meanwhile, and so made everyone busy.
        if not present:
            raise Conflict("nobody_present")
        tables = _pair(room, present)
        with writing():
            lock_many_players(sitter.player_id for sitter in present.values())
            room.lock()
            still_here = _present(room, seconds_per_move)
            if _is_due(room, number) and present.items() <= still_here.items():
                seated = [[present.get(pk or 0) for pk in table] for table in tables]
                _deal(room, number, terms, pizzas, seated)


def end(room: Room, number: int) -> None:
    ended = room.rounds.filter(number=number).first()
    if ended is None:
        raise Missing("no_such_round")
    with writing():
        stop(_open_games_of(ended))
        notify(room.venue)


def open_games(room: Room) -> QuerySet[Match]:
    return _open_games_of(room.rounds.order_by("number").last())


def ready(room: Room) -> set[int]:
    """Returns the ids of the members whom a live round would deal in now."""
    return set(_present(room, LIVE_CLOCK))


def stop(games: QuerySet[Match]) -> None:
    players.lock_games(games)
    for match in games.order_by("pk"):
        endings.conclude(Record.of(match), None, Ending.STOPPED)


def _open_games_of(played: Round | None) -> QuerySet[Match]:
    tables = Place.objects.filter(round=played.pk if played else 0).values("series")
    return Match.objects.filter(series__in=tables, status=Status.ACTIVE)


def _is_due(room: Room, number: int) -> bool:
    last = room.rounds.order_by("number").last()
    played = last.number if last else 0
    if 1 <= number <= played:
        return False
    if number != played + 1:
        raise Conflict("future_round", number=played + 1)
    if _open_games_of(last).exists():
        raise Conflict("round_under_way")
    if number > MOST_ROUNDS:
        raise TooMany("too_many_rounds", most=MOST_ROUNDS)
    return True


def _draw_pizzas(room: Room, menu: bool | Sequence[int]) -> pizza.Pizza:
    """Draws a round's pile, and its menu if asked, avoiding those of the last ten rounds."""
    recent = list(room.rounds.order_by("-number").values_list("pile", "menu")[:10])
    piles = range(pizza.SMALLEST_PILE, pizza.LARGEST_RANDOM_PILE + 1)
    pile = transaction.rng.choice([each for each in piles if each not in dict(recent)])
    if menu is True:
        menu = deals.draw_menu({menus.from_text(text) for _pile, text in recent})
    return pizza.deal(pile, menu=menu or ())


class _Sitter(NamedTuple):
    member_id: int
    nickname: str
    player_id: int


def _present(room: Room, seconds_per_move: int) -> dict[int, _Sitter]:
    """Returns the members who are present and free to play, by id."""
    passes = room.passes.filter(
        member__seen_at__gt=timezone.now() - PRESENT,
        seen_at__isnull=False,
        player__user__is_active=True,
    ).exclude(member__player__user__is_active=False)
    # Of a member's several devices, the one that had the room on screen last gets the seat.
    rows = passes.order_by("member", "seen_at").values_list("member", "member__nickname", "player")
    sitters = {row[0]: _Sitter(*row) for row in rows}
    # Nobody can play two live games at once.
    seats = live_seats().filter(player__in=passes.values("player")).values_list("player", flat=True)
    busy = set(seats if seconds_per_move <= LIVE_CLOCK else ())
    return {pk: sitter for pk, sitter in sitters.items() if sitter.player_id not in busy}


def _pair(room: Room, present: dict[int, _Sitter]) -> list[pairing.Pairing]:
    places = Place.objects.filter(round__room=room)
    totals = dict(places.values_list("member").annotate(Sum("points")))
    met = defaultdict(list)
    for series, member in places.values_list("series", "member"):
        met[series].append(member)
    earlier = [(first, next(iter(rest), None)) for first, *rest in met.values()]
    return pairing.pair({pk: totals.get(pk, 0) for pk in present}, earlier, transaction.rng)


def _deal(
    room: Room,
    number: int,
    terms: Terms,
    pizzas: pizza.Pizza | None,
    tables: list[list[_Sitter | None]],
) -> None:
    dealt = room.rounds.create(
        number=number,
        contest=terms.contest,
        seconds_per_move=terms.seconds_per_move,
        pile=pizzas.left if pizzas else 0,
        menu=menus.as_text(pizzas.menu) if pizzas else "",
    )
    for table in tables:
        transaction.rng.shuffle(table)
    fields = {"seconds_per_move": terms.seconds_per_move, "venue": room.venue}
    seatings = [
        ([_seat(sitter, terms) for sitter in table], fields | {"on_pages": all(table)})
        for table in tables
    ]
    games = deals.pairs(pizzas or king_and_slave.deal(king_and_slave.KING), seatings)
    Place.objects.bulk_create(
        Place(round=dealt, member_id=sitter.member_id, series=game.match.series, index=index)
        for table, game in zip(tables, games, strict=True)
        for index, sitter in enumerate(table)
        if sitter
    )
    if terms.seconds_per_move <= LIVE_CLOCK:
        challenges.stop_waiting([one.player_id for table in tables for one in table if one])
    Room.objects.filter(pk=room.pk).update(slide="", finished_at=None)
    notify(room.venue)


def _seat(sitter: _Sitter | None, terms: Terms) -> Seat:
    if sitter is None:
        return Seat(bot=_COMPUTER[terms.contest])
    return Seat(player_id=sitter.player_id, name=sitter.nickname, on_the_way=True)
