"""Dealing cards, and games between people. A computer fixes its card here, in advance."""

from collections.abc import Container

from games import hooks
from games.models import Challenge, Contest, Game, Match, Mode, Opponent, Player, Seat, Series
from games.models.games import Step
from games.models.history import habits_of
from games.models.ratings import may_be_rated
from games.models.record import Record
from games.play import records, transaction
from games.play.terms import Terms
from games.rules import bots, fairness, king_and_slave, menus, pizza, tells

# Time to watch the last two cards turn, before the next game's clock starts.
REVEAL_SECONDS = 3
# The skip and the poison take longer to play out.
_LAST_BITES_SECONDS = 6
# A whole room's pages load their tables at once.
_SEATING_SECONDS = 10


def deal_cards(match: Match, seats: list[Seat], first_side: str) -> Record:
    game = king_and_slave.deal(first_side, match.cards)
    seats[0].side, seats[1].side = game.sides
    match.game = Game.KING_AND_SLAVE
    match.mode = _mode_of(seats)
    if match.mode == Mode.COMPUTER:
        match.secret = fairness.seal(_computer_round(match, seats), transaction.rng)
    return records.create(match, seats)


def deal_duel(match: Match, seats: list[Seat], cards: int) -> Record:
    king_and_slave.check_cards(cards)
    match.cards, match.series = cards, Series.objects.create(kind=Series.Kind.DUEL, cards=cards)
    return deal_cards(match, seats, transaction.rng.choice(king_and_slave.SIDES))


def deal_between_people(challenge: Challenge, player_id: int, previous: Record | None) -> Record:
    """The seats are drawn, or swapped after the `previous` game."""
    order = [challenge.challenger_id, player_id]
    transaction.rng.shuffle(order)
    if previous:
        order = previous.player_ids[::-1]
    seats = [Seat(player_id=pk) for pk in order]
    return start(Terms.of(challenge), seats, on_pages=challenge.agreed)


def start(
    terms: Terms,
    seats: list[Seat],
    *,
    on_pages: bool = False,
    venue: str = "",
    pizzas: pizza.Pizza | None = None,
) -> Record:
    """The one way to start a game on a clock. The caller holds its players' locks."""
    player_ids = [seat.player_id for seat in seats if seat.player_id]
    wanted = (
        terms.rated and not Player.objects.filter(pk__in=player_ids, user__is_guest=True).exists()
    )
    rated = wanted and may_be_rated(*player_ids)
    match = Match(
        mode=_mode_of(seats),
        on_pages=on_pages,
        venue=venue,
        rated=rated,
        rating_capped=wanted and not rated,
        seconds_per_move=terms.seconds_per_move,
    )
    records.wind_clock(match, extra_seconds=_SEATING_SECONDS if venue else 0)
    if terms.contest == Contest.DUEL and not terms.pair:
        return deal_duel(match, seats, terms.cards)
    if terms.contest == Contest.DUEL:
        match.cards, match.one_pair = terms.cards, True
    else:
        lay(match, pizzas or _draw_pizzas(terms))
    if terms.pair:
        match.series = Series.objects.create(kind=Series.Kind.PAIR, cards=match.cards)
    return take_seats(match, seats)


def _draw_pizzas(terms: Terms) -> pizza.Pizza:
    pile = pizza.random_pile(transaction.rng)
    return pizza.deal(pile, terms.max_bite, draw_menu() if terms.menu else ())


def draw_menu(used: Container[menus.Menu] = ()) -> menus.Menu:
    """Never the pizza of the day's, which its review would give away."""
    while (menu := menus.draw(transaction.rng)) in used or hooks.is_withheld(menu, None):
        continue
    return menu


def lay(match: Match, game: pizza.Pizza) -> None:
    match.game, match.pile = Game.PIZZA, game.left
    match.max_bite, match.menu = game.max_bite, menus.as_text(game.menu)


def take_seats(match: Match, seats: list[Seat]) -> Record:
    """Seat 0 starts, or in a pair of card games has the king."""
    if match.one_pair:
        return deal_cards(match, seats, king_and_slave.KING)
    record = records.create(match, seats)
    # No pile is small enough for the first bite to end the game.
    if level := bots.LEVELS.get(seats[0].bot):
        records.append(record, [Step(1, 0, str(level(record.pizza(), transaction.rng)))])
        records.save(record)
    return record


def _mode_of(seats: list[Seat]) -> Mode:
    return Mode.COMPUTER if any(seat.bot for seat in seats) else Mode.PEOPLE


def deal_next_duel_game(previous: Record) -> Record:
    match = _after(previous.match, REVEAL_SECONDS)
    seats = [Seat(player_id=seat.player_id, bot=seat.bot) for seat in previous.seats]
    return deal_cards(match, seats, previous.seats[1].side)


def deal_second_of_pair(first: Record) -> Record:
    """The same deal, with the two in each other's seats."""
    seats = [Seat(player_id=s.player_id, bot=s.bot, name=s.name) for s in reversed(first.seats)]
    return take_seats(_after(first.match, _LAST_BITES_SECONDS), seats)


def _after(last: Match, extra_seconds: int) -> Match:
    same = "game mode series_id pile max_bite menu cards rated rating_capped seconds_per_move"
    same += " on_pages venue one_pair"
    match = Match(number=last.number + 1, **{name: getattr(last, name) for name in same.split()})
    records.wind_clock(match, extra_seconds=extra_seconds)
    return match


def _computer_round(match: Match, seats: list[Seat]) -> int:
    person, computer = sorted(seats, key=lambda seat: bool(seat.bot))
    if computer.bot != Opponent.READER or person.player_id is None:
        return king_and_slave.random_round(match.cards, transaction.rng)
    seen = habits_of(person.player_id, person.side, match.cards)
    reading = tells.read(seen, computer.side, transaction.rng)
    match.reader_chance, match.reader_games = reading.chance, reading.games
    return reading.round
