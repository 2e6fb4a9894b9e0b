"""Starting a match. Every one is laid out in `_lay`, where a computer also fixes its card."""

from collections.abc import Container
from typing import Any

from games import hooks
from games.models import Contest, Game, Match, Mode, Opponent, Player, Seat, Series
from games.models.history import habits_of
from games.models.ratings import rivals_at_the_limit
from games.models.record import Record, Step
from games.play import records, transaction
from games.play.terms import Terms
from games.rules import bots, fairness, king_and_slave, menus, pizza, tells
from games.rules.king_and_slave import KING, SIDES, KingAndSlave
from games.rules.pizza import Pizza

# Time to watch the last two cards turn, before the next game's clock starts.
REVEAL_SECONDS = 3
# The skip and the poison take longer to play out.
_LAST_BITES_SECONDS = 6
_SAME_IN_A_SERIES = (
    "series_id", "rated", "rating_capped", "seconds_per_move", "on_pages", "venue", "one_pair",
)  # fmt: skip


def start(game: Pizza | KingAndSlave, seats: list[Seat], **fields: Any) -> Record:
    """Deals and stores a match in which seat 0 starts. The caller holds its players' locks."""
    return _begin([_lay(game, seats, **fields)])[0]


def _lay(
    game: Pizza | KingAndSlave,
    seats: list[Seat],
    *,
    extra_seconds: int = 0,
    special_round: int | None = None,
    **fields: Any,
) -> Record:
    """Builds an unsaved match with these `fields`. `special_round` fixes the computer's card."""
    mode = Mode.COMPUTER if any(seat.bot for seat in seats) else Mode.PEOPLE
    match = Match(**{"mode": mode} | fields)
    if isinstance(game, Pizza):
        match.game, match.pile = Game.PIZZA, game.left
        match.max_bite, match.menu = game.max_bite, menus.as_text(game.menu)
    else:
        match.game, match.cards = Game.KING_AND_SLAVE, game.cards
        seats[0].side, seats[1].side = game.sides
        if mode == Mode.COMPUTER:
            special_round = special_round or _computer_round(match, seats)
            match.secret = fairness.seal(special_round, transaction.rng)
    record = Record(match, seats, [])
    records.wind_clock(record, extra_seconds=extra_seconds)
    return record


def _begin(laid: list[Record]) -> list[Record]:
    records.create(laid)
    for record in laid:
        # No pile is small enough for the first bite to end the game.
        strategy = bots.STRATEGIES.get(record.seats[0].bot)
        if strategy and not record.match.inherited_moves:
            records.append(record, [Step(1, 0, str(strategy(record.pizza(), transaction.rng)))])
            if record.awaits_an_arrival():
                records.wind_clock(record)
            records.save(record)
    return laid


def duel(seats: list[Seat], cards: int, **fields: Any) -> Record:
    game = king_and_slave.deal(transaction.rng.choice(SIDES), cards)
    series = Series.objects.create(kind=Series.Kind.DUEL, cards=cards)
    return start(game, seats, series=series, **fields)


def on_terms(terms: Terms, seats: list[Seat], **fields: Any) -> Record:
    player_ids = [seat.player_id for seat in seats if seat.player_id]
    guests = Player.objects.filter(pk__in=player_ids, user__is_guest=True)
    wanted = terms.rated and not guests.exists()
    rated = wanted and player_ids[1] not in rivals_at_the_limit(player_ids[0])
    fields.update(rated=rated, rating_capped=wanted and not rated)
    fields.update(seconds_per_move=terms.seconds_per_move)
    if terms.contest == Contest.DUEL and not terms.pair:
        return duel(seats, terms.cards, **fields)
    is_cards = terms.contest == Contest.DUEL
    game = king_and_slave.deal(KING, terms.cards) if is_cards else _draw_pizzas(terms)
    return pairs(game, [(seats, fields)])[0] if terms.pair else start(game, seats, **fields)


def pairs(
    game: Pizza | KingAndSlave, tables: list[tuple[list[Seat], dict[str, Any]]]
) -> list[Record]:
    """Deals the first game of a pair at each table, and stores them all together."""
    cards = game.cards if isinstance(game, KingAndSlave) else 0
    series = Series.objects.bulk_create(Series(kind=Series.Kind.PAIR, cards=cards) for _ in tables)
    laid = [
        _lay(game, seats, series=pair, one_pair=bool(cards), **fields)
        for pair, (seats, fields) in zip(series, tables, strict=True)
    ]
    return _begin(laid)


def next_of_duel(previous: Record) -> Record:
    """Deals a duel's next game, with the same seats and the sides swapped."""
    game = king_and_slave.deal(previous.seats[1].side, previous.match.cards)
    return _follow(previous, game, previous.seats, REVEAL_SECONDS)


def second_of_pair(first: Record) -> Record:
    """Starts a pair's second game, on the same deal and with the seats swapped."""
    game = first.first_pizza() if first.is_pizza else king_and_slave.deal(KING, first.match.cards)
    return _follow(first, game, first.seats[::-1], _LAST_BITES_SECONDS)


def draw_menu(used: Container[menus.Menu] = ()) -> menus.Menu:
    """Draws an unused menu. It is never the pizza of the day's, which a review would give away."""
    while (menu := menus.draw(transaction.rng)) in used or hooks.is_withheld(menu, None):
        continue
    return menu


def _draw_pizzas(terms: Terms) -> Pizza:
    pile = pizza.random_pile(transaction.rng)
    return pizza.deal(pile, terms.max_bite, draw_menu() if terms.menu else ())


def _follow(last: Record, game: Pizza | KingAndSlave, sitters: list[Seat], pause: int) -> Record:
    seats = [
        Seat(
            player_id=seat.player_id,
            bot=seat.bot,
            name=seat.name,
            on_the_way=last.is_on_the_way(seat.index),
        )
        for seat in sitters
    ]
    same = {name: getattr(last.match, name) for name in _SAME_IN_A_SERIES}
    return start(game, seats, extra_seconds=pause, number=last.match.number + 1, **same)


def _computer_round(match: Match, seats: list[Seat]) -> int:
    person, computer = sorted(seats, key=lambda seat: bool(seat.bot))
    if computer.bot != Opponent.READER or person.player_id is None:
        return king_and_slave.random_round(match.cards, transaction.rng)
    seen = habits_of(person.player_id, person.side, match.cards)
    reading = tells.read(seen, computer.side, transaction.rng)
    match.reader_chance, match.reader_games = reading.chance, reading.games
    return reading.round
