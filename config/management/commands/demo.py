from argparse import ArgumentParser
from itertools import combinations
from random import Random
from typing import Any

from django.core.management import BaseCommand, CommandError

from accounts.models import User
from config import guard, upgrading
from games import hooks
from games.models import Contest, Match, Player
from games.models.record import Record
from games.play import challenges, matches, meeting, pizza, players, sessions
from games.play.terms import Terms
from games.play.transaction import writing
from games.queries import series
from games.rooms.models import Member
from games.rules import betting, bots, king_and_slave

# Each sample player bites like one of the computer's levels.
SKILLS = {
    "demo_basil": "perfect",
    "demo_olive": "medium",
    "demo_tomato": "easy",
    "demo_origano": "medium",
    "demo_왕관": "perfect",
    "demo_피자": "easy",
}


class Command(BaseCommand):
    help = "Add sample players, who cannot log in, and really play their games."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--yes", action="store_true", help="go ahead without asking")

    def handle(self, *args: Any, yes: bool, **options: Any) -> None:
        upgrading.upgrade(self.stdout.write)
        others = Player.objects.exclude(user__is_superuser=True)
        if Match.objects.exists() or others.exists() or Member.objects.exists():
            question = "This site is in use, and sample games stay for good. Add them?"
            if not (yes or guard.ask(question, without_terminal=False)):
                raise CommandError(
                    "This site has players, games or a class list, so nothing was added. Try the "
                    "demo with another DATA_DIR, or add --yes."
                )
            guard.back_up("demo", self.stdout.write)
        self.rng = Random()
        with writing():
            self.skills = {
                self._join(name): skill
                for name, skill in SKILLS.items()
                if not User.objects.named(name).exists()
            }
        for player_id in self.skills:
            self._play_the_computer(player_id)
        for first, second in combinations(self.skills, 2):
            for contest in (Contest.PIZZA, Contest.PIZZA, Contest.DUEL):
                self._meet(first, second, contest)
        self.stdout.write(f"Sample players added: {len(self.skills)}.")
        for add in hooks.demos:
            if said := add(list(self.skills), self._finish):
                self.stdout.write(said)

    def _join(self, name: str) -> int:
        user = User(username=name)
        user.set_unusable_password()
        return players.join(user).pk

    def _play_the_computer(self, player_id: int) -> None:
        for level in [*bots.LEVELS] * 3:
            self._finish(pizza.start(player_id=player_id, opponent=level))
        for _ in range(3):
            code = sessions.start(player_id=player_id, purse=30_000).code
            while (session := series.session(code, player_id)).active:
                stake = self.rng.randint(1, min(session.purse, 10_000) // betting.UNIT)
                record = sessions.bet(
                    player_id=player_id,
                    code=code,
                    number=session.next_number,
                    side=self.rng.choice(king_and_slave.SIDES),
                    stake=stake * betting.UNIT,
                )
                self._finish(record)

    def _meet(self, first: int, second: int, contest: str) -> None:
        terms = Terms(contest, rated=True, seconds_per_move=120)
        code = challenges.offer(player_id=first, terms=terms, target_id=second).code
        record = self._finish(meeting.accept(player_id=second, code=code))
        while following := record.match.following():
            record = self._finish(Record.of(following))

    def _finish(self, record: Record, skills: dict[int, str] | None = None) -> Record:
        while record.match.active:
            seat = next(each for each in record.awaited() if not record.seats[each].bot)
            player_id = record.seats[seat].player_id or 0
            action: int | str
            if record.is_pizza:
                action = bots.LEVELS[(skills or self.skills)[player_id]](record.pizza(), self.rng)
            else:
                action = self.rng.choice(record.card_game().hand(seat))
            turn = record.state().turn
            record = matches.move(
                player_id=player_id, code=record.match.code, turn=turn, action=action
            )
        return record
