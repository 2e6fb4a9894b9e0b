"""A plain record of what happened, and what follows from it by the rules in the docs.

It reads no table and calls none of the site's readers, so it is a second count of all they show.
"""

from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from typing import NamedTuple

from games.rules import glicko

COURT = {"guard": 10_000, "jester": 50_000, "mimic": 250_000, "king": 1_000_000}
RIVALS = ["apprentice", "cook", "chef", *COURT]
LEVELS = ["easy", "medium", "perfect"]
# Each computer's name at the table, and its label.
COMPUTERS = {
    "easy": ("Little Pepe", "Easy computer"),
    "medium": ("Aunt Oliva", "Medium computer"),
    "perfect": ("Chef Tartufo", "Perfect computer"),
    "dealer": ("Madame Soldo", "Computer"),
    "reader": ("Doctor Corvo", "The Reader"),
    **{rival: (f"The {rival.title()}",) * 2 for rival in RIVALS},
}


class Entry(NamedTuple):
    kind: str
    amount: int
    after: int
    game: "Game | None"
    reason: str


@dataclass(eq=False)
class Person:
    pk: int
    # A guest's is their nickname.
    name: str
    is_guest: bool = False
    active: bool = True
    deleted: bool = False
    ledger: list[Entry] = field(default_factory=list)
    owes: int = 0

    @property
    def balance(self):
        return sum(entry.amount for entry in self.ledger)

    @property
    def is_ranked(self):
        return self.active and not self.is_guest

    @property
    def to_staff(self):
        if self.deleted:
            return "Deleted player"
        return f"{self.name} (guest)" if self.is_guest else self.name

    @property
    def to_rivals(self):
        return self.to_staff if self.active or self.deleted else "Deactivated player"

    def post(self, kind, amount, game=None, reason=""):
        self.ledger.append(Entry(kind, amount, self.balance + amount, game, reason))


@dataclass(eq=False)
class Game:
    code: str
    table: "Table"
    # A person, or a computer's code, for each seat.
    sitters: list
    started: datetime
    sides: tuple = ("", "")
    pile: int = 0
    stake: int = 0
    pays: int = 0
    # Turn, seat and action. A card that waits for the other is not among them.
    moves: list = field(default_factory=list)
    ending: str = ""
    winner: int | None = None
    ended: datetime | None = None

    @property
    def status(self):
        return "finished" if self.winner is not None else "aborted" if self.ending else "active"

    @property
    def payout(self):
        return self.stake * self.pays if self.winner == 0 else 0

    @property
    def gain(self):
        return 0 if self.status == "aborted" else self.payout - self.stake

    def result(self, person):
        if self.winner is None:
            return "aborted" if self.ending else "open"
        if self.table.mode == "hotseat":
            return "shared"
        return "won" if self.sitters[self.winner] is person else "lost"

    def by_the_moves(self):
        """The winning seat, if the moves have decided one."""
        if self.pile:
            is_eaten = sum(int(action) for _turn, _seat, action in self.moves) == self.pile
            return 1 - self.moves[-1][1] if is_eaten else None
        cards = [action for _turn, _seat, action in self.moves[-2:]]
        beats = [["king", "citizen"], ["citizen", "slave"], ["slave", "king"]]
        return 0 if cards in beats else 1 if cards[::-1] in beats else None


@dataclass(eq=False)
class Table:
    """What History shows as one line: a single game, a pair, a duel, a session or a trial."""

    format: str
    game: str
    mode: str
    sitters: list
    venue: str = ""
    # The id of its series.
    code: str = ""
    rated: bool = False
    has_house_rules: bool = False
    # Typed for one screen, or a room's nicknames, by sitter.
    names: dict = field(default_factory=dict)
    brought: int = 0
    purse: int = 0
    day: date | None = None
    course: int = 0
    games: list[Game] = field(default_factory=list)
    status: str = "active"
    winner: object = None

    @property
    def people(self):
        return [each for each in self.sitters if isinstance(each, Person)]

    @property
    def settled(self):
        return [game for game in self.games if game.winner is not None]

    @property
    def is_on_record(self):
        return not self.venue and self.mode in ("computer", "people")

    def rival(self, person):
        return next(each for each in self.sitters if each is not person)

    def against(self, person):
        return rival if isinstance(rival := self.rival(person), str) else "person"

    def result(self, person):
        if self.status == "active":
            return "open"
        if self.format == "session":
            total = sum(game.gain for game in self.games)
            return (
                "won" if total > 0 else "lost" if total else "drawn" if self.settled else "aborted"
            )
        if self.format == "single" or self.status == "aborted":
            return self.games[-1].result(person)
        return "drawn" if self.winner is None else "won" if self.winner is person else "lost"

    def name_of(self, sitter, *, for_staff=False):
        if sitter in COMPUTERS:
            return COMPUTERS[sitter][for_staff]
        if sitter == "hotseat":
            return self.names.get(sitter, "Friend")
        if self.venue == "room" and sitter.deleted:
            return "Former member"
        if for_staff:
            return self.names.get(sitter, sitter.to_staff)
        return self.names.get(sitter, sitter.to_rivals) if sitter.active else sitter.to_rivals

    def review(self):
        """Works out whether it is over, after a game has ended or its purse has changed."""
        if self.status == "active" and (outcome := getattr(self, f"_{self.format}")()):
            self.status, self.winner = outcome

    def _winners(self):
        return [game.sitters[game.winner] for game in self.settled]

    def _as_its_last_game(self):
        last = self.games[-1]
        return last.status, None if last.winner is None else last.sitters[last.winner]

    _single = _as_its_last_game

    def _pair(self):
        winners = self._winners()
        if len(winners) == 2 and winners[0] != winners[1]:
            return "finished", None
        goes_on = len(self.games) == 1 and self.games[0].ending in ("poison", "cards", "resigned")
        return None if goes_on else self._as_its_last_game()

    def _duel(self):
        winners = self._winners()
        won_a_pair = len(winners) % 2 == 0 and len(set(winners[-2:])) == 1
        if self.games[-1].ending != "cards" or won_a_pair:
            return self._as_its_last_game()
        return ("finished", None) if len(winners) == 12 else None

    def _session(self):
        is_over = len(self.games) == 3 or self.purse < 100
        return ("finished", None) if is_over and all(g.ending for g in self.games) else None

    def _trial(self):
        person, rival = self.sitters
        if not all(game.ending for game in self.games):
            return None
        if rival in COURT:
            won, lost = self.purse >= 20 * self.brought, self.purse < 100 or len(self.games) == 12
        else:
            won, lost = self._winners() == [person] * 3, rival in self._winners()
        return ("finished", person if won else rival) if won or lost else None


class RatedResult(NamedTuple):
    table: Table
    points: float
    after: glicko.Strength
    at: datetime


@dataclass
class Rating:
    results: list[RatedResult] = field(default_factory=list)

    @property
    def value(self):
        return 1500 + sum(result.points for result in self.results)

    def strength(self, now):
        if not self.results:
            return glicko.Strength()
        last = self.results[-1]
        stored = replace(last.after, rating=self.value)
        return glicko.after_absence(stored, (now - last.at) / timedelta(days=1))


class Chronicle:
    def __init__(self, now, *, is_long):
        self.now, self.is_long = now, is_long
        self.people, self.tables, self.games, self.ratings = [], [], [], {}

    def rating(self, person, game):
        return self.ratings.setdefault((person, game), Rating())

    def tables_of(self, person):
        return [table for table in self.tables if person in table.sitters]

    def games_of(self, person):
        """The unfinished ones first, and then the newest."""
        own = [game for game in reversed(self.games) if person in game.sitters]
        return sorted(own, key=lambda game: bool(game.ending))

    def open_purse(self, person):
        return next((t for t in self.tables_of(person) if t.brought and t.status == "active"), None)

    def beaten_by(self, person):
        won = {t.sitters[1] for t in self.tables if t.format == "trial" and t.winner is person}
        return [rival for rival in RIVALS if rival in won]

    def deal(self, game):
        self.games.append(game)
        game.table.games.append(game)
        if game.stake:
            game.sitters[0].post("stake", -game.stake, game)
            game.table.purse -= game.stake

    def end(self, game, winner, ending):
        table = game.table
        game.winner, game.ending, game.ended = winner, ending, self.now
        if game.payout:
            game.sitters[0].post("payout", game.payout, game)
            table.purse += game.payout
        table.review()
        if table.rated and table.status == "finished":
            self._rate(table)

    def leave(self, table):
        table.status = "finished"
        table.winner = table.sitters[1] if table.format == "trial" else None

    def adjust(self, person, amount, reason):
        person.post("adjustment", amount, reason=reason)
        self._fit_purse(person)

    def void(self, game, reason):
        table, is_bet = game.table, game.table.format == "session"
        for each in sorted([game] if is_bet else table.games, key=lambda each: each.payout):
            if each.stake:
                self._take_back_money(each, reason)
            each.winner, each.ending, each.ended = None, "voided", each.ended or self.now
        if not is_bet:
            table.status, table.winner = "aborted", None
        if game.stake:
            self._fit_purse(game.sitters[0])
        for person in table.people:
            rating = self.rating(person, table.game)
            rating.results = [result for result in rating.results if result.table is not table]

    def _take_back_money(self, game, reason):
        person = game.sitters[0]
        due = game.stake - game.payout - person.owes
        change = max(due, -person.balance)
        person.owes = change - due
        person.post("void", change, game, reason)
        game.table.purse = max(game.table.purse + change, 0)

    def _fit_purse(self, person):
        if table := self.open_purse(person):
            table.purse = min(table.purse, person.balance)
            table.review()

    def _rate(self, table):
        before = {each: self.rating(each, table.game).strength(self.now) for each in table.people}
        for person, strength in before.items():
            score = {"won": 1, "drawn": 0.5, "lost": 0}[table.result(person)]
            after = glicko.rate(strength, [(before[table.rival(person)], score)])
            result = RatedResult(table, after.rating - strength.rating, after, self.now)
            self.rating(person, table.game).results.append(result)
