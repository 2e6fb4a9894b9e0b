"""A seeded, random fortnight on a site, played through its real writers."""

from datetime import UTC, datetime, timedelta
from random import Random

from django.db import connection

from accounts.models import User
from games.daily import play as daily
from games.models.record import Record
from games.play import challenges, meeting, pizza, players, sessions, voiding, wallet
from games.play.terms import LONGEST_CLOCK, Terms
from games.rivals import play as trials
from games.rooms.play import attendance, members, rooms, rounds
from tests.factories import GuestFactory, PlayerFactory
from tests.second_count.chronicle import COURT, LEVELS, RIVALS, Chronicle, Person, Table
from tests.second_count.tables import QUICK_CLOCK, Tables

# A Friday, so that the story runs over two Mondays.
START = datetime(2027, 2, 26, 9, tzinfo=UTC)
DAYS = 11
CARDS = "king_and_slave"


def _gather_statistics():
    """Analyses the tables. PostgreSQL cannot see uncommitted rows, and would plan for none."""
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")


class Story:
    def __init__(self, seed, length, traveller):
        self.rng, self.length = Random(seed), length
        self.chronicle = Chronicle(START, is_long=length > 1)
        self.at = Tables(self.chronicle, self.rng, traveller)
        names = ["ann", "bob", "annabel", "민준", "leaver", "rude"]
        self.ann, self.bob, _, _, self.leaver, self.rude = map(self._join, names)
        self.kept, self.guest = (self._join(name, is_guest=True) for name in ("Tom", "Zoë Ann"))
        self.room = rooms.open_room(player_id=PlayerFactory(username="host").pk, name="3B")
        self._note_joined(Person(self.room.host_id, "host"))
        self.pupils = {self.ann: "Ada", self.leaver: "Luz", self.guest: "Pip"}
        for person, nickname in self.pupils.items():
            members.join(self.room, player_id=person.pk, nickname=nickname)

    def tell(self):
        """Each kind of event happens `length` times as often as it is listed."""
        events = self.length * [
            *[self.pizza_alone, self.between_people, self.go_on] * 9,
            *[self.session, self.trial, self.rated_pair_of_rivals] * 5,
            *[self.course, self.void, self.quick_game, self.practise] * 4,
            *[self.adjust, self.go_broke, self.duel_the_reader, self.room_round] * 2,
        ]
        self.rng.shuffle(events)
        for place, event in enumerate([self.keep, self.rename, self.delete, self.deactivate], 5):
            events.insert(len(events) * place // 10, event)
        for count, event in enumerate(events):
            if count % 20 == 5:
                _gather_statistics()
            self.at.wait(seconds=DAYS * 86_400 // len(events))
            event()
        self.last_evening()
        _gather_statistics()
        return self.chronicle

    def last_evening(self):
        """What chance may have left out."""
        for person in (self.ann, self.bob, self.guest):
            self._finish_with_money(person)
            self.adjust(person, 20_000)
            self.at.play_out(self.course(person), skilled=person)
        self.at.play_out(self._sit_down(self.bob, 1000))
        for rival in ("guard", "guard", "cook"):
            self.at.play_out(self._begin_trial(self.ann, rival), skilled=self.ann)
        self.void(next(t for t in reversed(self.chronicle.tables) if t.brought).games[0])
        self.at.play_out(session := self._sit_down(self.ann, 100), games=1)
        self.void(session.games[0])
        self.at.resign(self.at.current(self._sit_down(self.ann, 100)), self.ann)
        for level in LEVELS:
            self._beat(self.bob, level)
        for form, moves in (("duel", 0), ("single", 1), ("pair", 2)):
            (game,) = self._meet(self.ann, self.bob, form, seconds=QUICK_CLOCK).games
            self.at.play(game, moves=moves)
            self.at.run_out_of_time(game)
        self._meet(self.ann, self.guest, "duel")
        self.rated_pair_of_rivals()
        self._sit_down(self.ann, 1000), self._begin_trial(self.ann, "chef")
        self._begin_trial(self.bob, "guard")

    def pizza_alone(self, **options):
        person, opponent = self._anyone(), self.rng.choice([*LEVELS, *LEVELS, "hotseat"])
        options = options or self.rng.choice([{}, {}, {"max_bite": 4}, {"bites": (1, 2, 6)}])
        mode = "hotseat" if opponent == "hotseat" else "practice" if "pile" in options else None
        table = Table("single", "pizza", mode or "computer", [person, opponent])
        table.has_house_rules = bool(options.keys() & {"max_bite", "bites"})
        if opponent == "hotseat" and self.rng.random() < 0.7:
            options = options | {"names": ("Me", "Zia Pina")}
            table.names = {person: "Me", "hotseat": "Zia Pina"}
        self._play(
            self.at.begin(table, pizza.start(player_id=person.pk, opponent=opponent, **options))
        )

    def practise(self):
        self.pizza_alone(pile=12)

    def between_people(self, seconds=LONGEST_CLOCK):
        one, other = self.rng.sample(self._present(), 2)
        form = self.rng.choice(["single", "pair", "duel"])
        table = self._meet(one, other, form, rated=self.rng.random() < 0.6, seconds=seconds)
        return self._play(table) if seconds == LONGEST_CLOCK else table

    def rated_pair_of_rivals(self):
        """The same two, so that they reach the ratings' boards."""
        for form in ("pair", "duel"):
            self.at.play_out(self._meet(self.ann, self.bob, form, rated=True))

    def quick_game(self):
        table = self.between_people(QUICK_CLOCK)
        self.at.play_out(table, games=self.rng.randrange(2))
        if table.status == "active":
            self.at.play(table.games[-1], moves=self.rng.randrange(4))
        if table.status == "active":
            self.at.run_out_of_time(table.games[-1])

    def duel_the_reader(self):
        person = self._anyone()
        if not self._open_with(person, "reader"):
            table = Table("duel", CARDS, "computer", [person, "reader"])
            self._play(self.at.begin(table, sessions.duel_reader(player_id=person.pk)))

    def session(self):
        self._finish_with_money(person := self._anyone())
        if person.balance:
            most = min(person.balance, 1_000_000) // 100
            self._play(self._sit_down(person, 100 * self.rng.randint(1, most)))

    def trial(self):
        self._finish_with_money(person := self._anyone())
        rival = self.rng.choice([each for each in RIVALS if COURT.get(each, 0) <= person.balance])
        self._play(self._begin_trial(person, rival))

    def course(self, person=None):
        person, day = person or self._anyone(), self.chronicle.now.date()
        taken = [table for table in self.chronicle.tables_of(person) if table.day == day]
        if len(taken) == 3:
            return taken[-1]
        table = Table("single", "pizza", "computer", [person, "perfect"], "daily")
        table.day, table.course = day, len(taken) + 1
        self._play(self.at.begin(table, daily.serve(player_id=person.pk, number=table.course)))
        return table

    def room_round(self):
        for person in self.pupils:
            attendance.hear(person.pk)
        contest, number = self.rng.choice(["pizza", "duel"]), self.room.rounds.count() + 1
        rounds.start(self.room, number=number, contest=contest, seconds_per_move=LONGEST_CLOCK)
        people, dealt = {person.pk: person for person in self.pupils}, []
        for record in map(Record.of, rounds.open_games(self.room).order_by("pk")):
            sitters = [seat.bot or people[seat.player_id] for seat in record.seats]
            mode = "people" if len(record.player_ids) == 2 else "computer"
            table = Table("pair", "pizza" if record.is_pizza else CARDS, mode, sitters, "room")
            table.names = self.pupils
            dealt.append(self.at.begin(table, record))
        for table in dealt:
            self.at.play_out(table, games=self.rng.choice([1, 2, 2]))
        rounds.end(self.room, number)
        for table in dealt:
            if table.status == "active":
                self.chronicle.end(table.games[-1], None, "stopped")

    def go_on(self):
        waiting = [t for t in self.chronicle.tables if t.status == "active"]
        if waiting := [t for t in waiting if all(person.active for person in t.people)]:
            self._play(self.rng.choice(waiting))

    def void(self, game=None):
        standing = [game for game in self.chronicle.games if game.status != "aborted"]
        bets = [game for game in standing if game.stake]
        if game := game or self.rng.choice(self.rng.choice([standing, bets]) or [None]):
            voiding.void(code=game.code, reason="Power cut")
            self.chronicle.void(game, "Power cut")

    def adjust(self, person=None, amount=0):
        person = person or self._anyone()
        amount = amount or max(100 * self.rng.randint(-900, 3000), -person.balance) or 100
        wallet.adjust(player_id=person.pk, amount=amount, reason="By staff")
        self.chronicle.adjust(person, amount, "By staff")

    def go_broke(self):
        self._finish_with_money(person := self._anyone())
        if person.balance:
            self.adjust(person, -person.balance)
        wallet.refill(player_id=person.pk)
        person.post("refill", 10_000)

    def keep(self):
        players.keep_guest(player_id=self.kept.pk, account=User(username="tommaso", password="!"))
        self.kept.name, self.kept.is_guest = "tommaso", False

    def rename(self):
        for person, name in ((self.ann, "anna"), (self.guest, "Zoë Anne")):
            table = Table("single", "pizza", "hotseat", [person, "hotseat"])
            table.names = {person: "Me", "hotseat": "Nonna"}
            record = pizza.start(player_id=person.pk, opponent="hotseat", names=("Me", "Nonna"))
            self.at.play_out(self.at.begin(table, record))
            players.rename(player_id=person.pk, name=name)
            person.name = name

    def delete(self):
        person = self.leaver
        self.at.play(self._meet(person, self.ann, "pair").games[0], moves=2)
        players.close_account(player_id=person.pk)
        for table in self.chronicle.tables_of(person):
            while table.games and not (game := table.games[-1]).ending:
                self.at.note_resignation(game, person, len(Record.find(game.code).steps))
                self.at.note_next_game(table)
            if table.status == "active":
                self.chronicle.leave(table)
            if table.mode == "hotseat":
                table.names = {}
        person.active, person.deleted = False, True

    def deactivate(self):
        self.at.play_out(self._meet(self.rude, self.ann, "single"))
        players.set_active(player_id=self.rude.pk, active=False)
        self.rude.active = False

    def _play(self, table):
        """Plays some of it or all of it, and may give up."""
        person = self.rng.choice(table.people)
        skilled = person if self.rng.random() < 0.5 else None
        way = self.rng.choice(["whole", "whole", "whole", "part", "resign", "leave"])
        games = 99 if way == "whole" else self.rng.randrange(2)
        self.at.play_out(table, skilled=skilled, games=games)
        if table.status != "active":
            return
        if way == "leave" and table.format in ("session", "trial"):
            self._leave(table)
            return
        self.at.play(game := self.at.current(table), moves=self.rng.randrange(4))
        if way != "part" and not game.ending:
            self.at.resign(game, person)

    def _beat(self, person, level):
        while not any(t.winner is person for t in self.chronicle.tables[-1:] if level in t.sitters):
            table = Table("single", "pizza", "computer", [person, level])
            self.at.begin(table, pizza.start(player_id=person.pk, opponent=level))
            self.at.play_out(table, skilled=person)

    def _leave(self, table):
        if table.games and not table.games[-1].ending:
            self.at.play(table.games[-1])
        if table.status == "active":
            self.at.leave(table)

    def _finish_with_money(self, person):
        if table := self.chronicle.open_purse(person):
            self._leave(table)

    def _sit_down(self, person, purse):
        self._finish_with_money(person)
        code = sessions.start(player_id=person.pk, purse=purse).code
        table = Table("session", CARDS, "computer", [person, "dealer"], code=code)
        table.brought = table.purse = purse
        return self.at.begin(table)

    def _begin_trial(self, person, rival):
        if table := self._open_with(person, rival):
            self._leave(table)
        game = CARDS if rival in COURT else "pizza"
        table = self.at.begin(Table("trial", game, "computer", [person, rival], "rivals"))
        table.brought = table.purse = COURT.get(rival, 0)
        number = self.at.number_of(table)
        table.code = trials.begin(player_id=person.pk, rival=rival, number=number).series.code
        return table

    def _meet(self, one, other, form, *, rated=False, seconds=LONGEST_CLOCK):
        terms = Terms("duel" if form == "duel" else "pizza", rated, seconds, pair=form == "pair")
        record = meeting.accept(
            player_id=other.pk, code=challenges.offer(player_id=one.pk, terms=terms).code
        )
        table = Table(form, CARDS if form == "duel" else "pizza", "people", [one, other])
        table.rated = rated and not (one.is_guest or other.is_guest or self._at_the_limit(table))
        return self.at.begin(table, record)

    def _at_the_limit(self, new):
        """Two people get ten rated results in a day, counting the games that are under way."""
        since = self.chronicle.now - timedelta(days=1)
        rated = [t for t in self.chronicle.tables if t.rated and set(t.people) == set(new.people)]
        recent = [t for t in rated if t.status == "finished" and t.games[-1].ended > since]
        return len(recent) + sum(table.status == "active" for table in rated) >= 10

    def _open_with(self, person, bot):
        tables = self.chronicle.tables_of(person)
        return next((t for t in tables if bot in t.sitters and t.status == "active"), None)

    def _present(self):
        return [person for person in self.chronicle.people if person.active]

    def _anyone(self):
        """Ann plays most, so that her lists have several pages."""
        return self.rng.choice([*self._present(), self.ann, self.ann])

    def _join(self, name, *, is_guest=False):
        player = GuestFactory(nickname=name) if is_guest else PlayerFactory(username=name)
        return self._note_joined(Person(player.pk, name, is_guest))

    def _note_joined(self, person):
        person.post("grant", 100_000)
        self.chronicle.people.append(person)
        return person
