"""Dealing cards, and games between people. A computer fixes its card here, in advance."""

from collections.abc import Callable

from games.models import Challenge, Contest, Game, Match, Mode, Opponent, Player, Seat, Series
from games.models.history import habits_of
from games.models.ratings import may_be_rated
from games.models.record import Record
from games.play import records, transaction
from games.play._terms import Terms
from games.rules import _menus, fairness, king_and_slave, pizza, tells

# Time to watch the last two cards turn, before the next game's clock starts.
REVEAL_SECONDS = 3
# The skip and the poison take longer to play out.
_LAST_BITES_SECONDS = 6


def deal_cards(match: Match, seats: list[Seat], first_side: str) -> Record:
    game = king_and_slave.deal(first_side, match.cards)
    seats[0].side, seats[1].side = game.sides
    match.game = Game.KING_AND_SLAVE
    match.mode = Mode.COMPUTER if seats[1].bot else Mode.PEOPLE
    if seats[1].bot:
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
    return _start(Terms.of(challenge), order, on_pages=challenge.agreed)


def _start(terms: Terms, player_ids: list[int], *, on_pages: bool = False) -> Record:
    """The one way in which people start a game. The caller holds both players' locks."""
    wanted = (
        terms.rated and not Player.objects.filter(pk__in=player_ids, user__is_guest=True).exists()
    )
    rated = wanted and may_be_rated(*player_ids)
    match = Match(
        mode=Mode.PEOPLE,
        on_pages=on_pages,
        rated=rated,
        rating_capped=wanted and not rated,
        seconds_per_move=terms.seconds_per_move,
    )
    records.wind_clock(match)
    return _DEAL[terms.contest](match, [Seat(player_id=pk) for pk in player_ids], terms)


def _start_pizza(match: Match, seats: list[Seat], terms: Terms) -> Record:
    pile = pizza.random_pile(transaction.rng)
    game = pizza.deal(pile, terms.max_bite, _menus.draw(transaction.rng) if terms.menu else ())
    match.game, match.pile = Game.PIZZA, pile
    match.max_bite, match.menu = game.max_bite, _menus.as_text(game.menu)
    if terms.pair:
        match.series = Series.objects.create(kind=Series.Kind.PAIR, cards=0)
    return records.create(match, seats)


_DEAL: dict[str, Callable[[Match, list[Seat], Terms], Record]] = {
    Contest.PIZZA: _start_pizza,
    Contest.DUEL: lambda match, seats, terms: deal_duel(match, seats, terms.cards),
}


def deal_next_duel_game(previous: Record) -> Record:
    match = _after(previous.match, REVEAL_SECONDS)
    seats = [Seat(player_id=seat.player_id, bot=seat.bot) for seat in previous.seats]
    return deal_cards(match, seats, previous.seats[1].side)


def _deal_second_of_pair(first: Record) -> Record:
    """The same pile and bites. Seat 0 starts, so the two change seats."""
    seats = [Seat(player_id=pk) for pk in reversed(first.player_ids)]
    return records.create(_after(first.match, _LAST_BITES_SECONDS), seats)


def _after(last: Match, extra_seconds: int) -> Match:
    same = "game mode series_id pile max_bite menu cards rated rating_capped seconds_per_move"
    same += " on_pages"
    match = Match(number=last.number + 1, **{name: getattr(last, name) for name in same.split()})
    records.wind_clock(match, extra_seconds=extra_seconds)
    return match


def _computer_round(match: Match, seats: list[Seat]) -> int:
    person, computer = seats
    if computer.bot != Opponent.READER or person.player_id is None:
        return king_and_slave.random_round(match.cards, transaction.rng)
    seen = habits_of(person.player_id, person.side, match.cards)
    reading = tells.read(seen, computer.side, transaction.rng)
    match.reader_chance, match.reader_games = reading.chance, reading.games
    return reading.round
