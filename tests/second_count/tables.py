"""Plays at one table through the site's writers, and tells the chronicle what was done."""

from datetime import timedelta

from games.models import Match
from games.models.record import Record
from games.play import clocks, matches, records, sessions
from games.play.transaction import writing
from games.rivals import play as trials
from games.rivals.models import Trial
from games.rules.fairness import sealed_round
from games.rules.solver import best_bites, solve
from tests.second_count.chronicle import COURT, Game

QUICK_CLOCK = 30


class Tables:
    """It takes the deals and the computers' moves from the site, and works out the rest itself."""

    def __init__(self, chronicle, rng, traveller):
        self.chronicle, self.rng, self.traveller = chronicle, rng, traveller

    def wait(self, **time):
        self.traveller.shift(timedelta(**time))
        self.chronicle.now += timedelta(**time)

    def begin(self, table, record=None):
        self.chronicle.tables.append(table)
        if record:
            table.code = record.match.series.code if record.match.series else ""
            self.note_deal(table, record)
        return table

    def note_deal(self, table, record, **bet):
        people = {person.pk: person for person in table.people}
        sitters = [seat.bot or people[seat.player_id] for seat in record.seats]
        sides = tuple(seat.side for seat in record.seats)
        match, now = record.match, self.chronicle.now
        game = Game(match.code, table, sitters, now, sides, match.pile, **bet)
        self.chronicle.deal(game)
        self._note_moves(game, record)

    def play_out(self, table, *, skilled=None, games=99):
        """A `skilled` person plays their best, and at cards knows the computer's round."""
        for _ in range(games):
            if table.status == "active" and (game := self.current(table, skilled)):
                self.play(game, skilled=skilled)

    def current(self, table, skilled=None):
        """The game under way. Between a session's or a trial's games, it deals the next."""
        if not table.games or table.games[-1].ending:
            (self._bet if table.format == "session" else self._deal_in_trial)(table, skilled)
        return table.games[-1]

    def play(self, game, *, skilled=None, moves=200):
        record = Record.find(game.code)
        for _ in range(moves):
            if game.ending:
                return
            seat = next(s for s in record.awaited() if record.seats[s].bot in ("", "hotseat"))
            person = game.sitters[seat] if game.table.mode != "hotseat" else game.table.people[0]
            action = self._choose(record, seat, person is skilled)
            turn = record.state().turn
            record = matches.move(player_id=person.pk, code=game.code, turn=turn, action=action)
            assert (turn, seat, str(action)) in Record.find(game.code).steps
            self._note_moves(game, record)

    def resign(self, game, person):
        steps = len(matches.resign(player_id=person.pk, code=game.code).steps)
        self.note_resignation(game, person, steps)
        self.note_next_game(game.table)

    def note_resignation(self, game, person, steps):
        seat = steps % 2 if game.table.mode == "hotseat" else game.sitters.index(person)
        if self._can_be_called_off(game, steps):
            self.chronicle.end(game, None, "no_show")
        else:
            self.chronicle.end(game, 1 - seat, "resigned")

    def run_out_of_time(self, game):
        self.wait(seconds=2 * QUICK_CLOCK)
        with writing():
            clocks.enforce(record := records.lock(game.code))
        steps = record.steps
        if not game.pile and len(steps) % 2 == 0:
            self.chronicle.end(game, None, "both_late")
        elif self._can_be_called_off(game, len(steps)):
            self.chronicle.end(game, None, "no_show")
        else:
            self.chronicle.end(game, steps[-1].seat if steps else 1, "timeout")

    def leave(self, table):
        person, rival = table.sitters
        if table.format == "session":
            sessions.leave(player_id=person.pk, code=table.code)
        else:
            trials.leave(player_id=person.pk, rival=rival, number=self.number_of(table))
        self.chronicle.leave(table)

    def number_of(self, trial):
        same = [t for t in self.chronicle.tables if t.sitters == trial.sitters and t.venue]
        return same.index(trial) + 1

    def note_next_game(self, table):
        if table.status == "active" and table.format in ("pair", "duel"):
            match = Match.objects.get(series__code=table.code, number=len(table.games) + 1)
            self.note_deal(table, Record.of(match))

    def _can_be_called_off(self, game, steps):
        table = game.table
        if table.venue or (table.rated and table.format == "single"):
            return False
        return table.mode == "people" and len(table.games) == 1 and steps < 2

    def _note_moves(self, game, record):
        steps = sorted(map(tuple, record.steps))
        turns = [turn for turn, _seat, _action in steps]
        game.moves = [step for step in steps if game.pile or turns.count(step[0]) == 2]
        if game.moves and (winner := game.by_the_moves()) is not None:
            self.chronicle.end(game, winner, "poison" if game.pile else "cards")
            self.note_next_game(game.table)

    def _choose(self, record, seat, is_skilled):
        if record.is_pizza:
            return self.rng.choice(best_bites(record.pizza()) if is_skilled else record.legal(seat))
        if is_skilled and record.match.secret and record.seats[seat].side == "slave":
            is_due = sealed_round(record.match.secret) == record.state().turn
            return "slave" if is_due else "citizen"
        return self.rng.choice(record.card_game().hand(seat))

    def _stake(self, most):
        return self.rng.choice([100, most, 100 * self.rng.randint(1, most // 100)])

    def _bet(self, table, skilled):
        person = table.sitters[0]
        side, stake = self.rng.choice(["king", "slave"]), self._stake(table.purse)
        record = sessions.bet(
            player_id=person.pk,
            code=table.code,
            number=len(table.games) + 1,
            side=side,
            stake=stake,
        )
        self.note_deal(table, record, stake=stake, pays={"king": 2, "slave": 10}[side])

    def _deal_in_trial(self, table, skilled):
        person, rival = table.sitters
        bet = {}
        if rival in COURT:
            most = min(table.purse, -((table.purse - 20 * table.brought) // 400) * 100)
            bet = {"stake": most if skilled else self._stake(most), "pays": 5}
            choice = {"stake": bet["stake"]}
        else:
            choice = {"start": solve(Trial.objects.get(series__code=table.code).deal).wins}
        record = trials.deal(
            player_id=person.pk,
            rival=rival,
            trial_number=self.number_of(table),
            number=len(table.games) + 1,
            **choice,
        )
        self.note_deal(table, record, **bet)
