"""Adds a demo room, and plays a whole lesson in it."""

from collections.abc import Callable
from random import Random

from accounts import guests
from accounts.models import User
from games.models import Contest, Player
from games.models.record import Record
from games.models.site_settings import site
from games.play import players
from games.rooms.play import attendance, members, passes, rooms, rounds

NAME = "Demo lesson"
PUPILS = (
    "Anchovy", "Artichoke", "Caper", "Chilli", "Fior di latte", "Garlic", "'Nduja", "Pesto",
    "Porcini", "Rocket", "고구마", "불고기", "Ricotta",
)  # fmt: skip
ROUNDS = (Contest.PIZZA, Contest.PIZZA, Contest.PIZZA, Contest.DUEL, Contest.DUEL)
SKILLS = ("easy", "easy", "medium", "perfect", "perfect")
_NO_HOST = "To host a room with a finished lesson, run createsuperuser and then demo --yes."


def add_lesson(sample_players: list[int], finish: Callable[..., object]) -> str:
    """Adds the room. The first superuser hosts it, since nobody can log in as a sample player."""
    admins = Player.objects.filter(user__is_superuser=True, user__is_active=True)
    admin = admins.order_by("pk").first()
    host = admin or Player.objects.filter(pk__in=sample_players).first()
    if host is None:
        return _NO_HOST
    if not site().guests or not site().lets_host(User.objects.get(player=host)):
        return "The site's settings allow no room with guests, so none was added."
    room = host.rooms.filter(name=NAME).first()
    if room is None:
        room, rng = rooms.open_room(player_id=host.pk, name=NAME), Random()
        members.enrol(room, PUPILS)
        for member in room.members.all():
            passes.use_code(member, player_id=players.join(guests.new()).pk)
        for number, contest in enumerate(ROUNDS, 1):
            for member in room.members.all():
                attendance.arrive(member, room.key, member.player_id or 0)
            rounds.start(room, number=number, contest=contest, seconds_per_move=120)
            # More of the class has seen through it in each round.
            levels = SKILLS[number - 1 : number + 2]
            while match := rounds.open_games(room).first():
                record = Record.of(match)
                finish(record, {pk: rng.choice(levels) for pk in record.player_ids})
    if admin:
        return f"{admin} hosts a room with a finished lesson, at {room.get_absolute_url()}."
    return _NO_HOST
