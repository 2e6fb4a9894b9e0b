"""The writers of the pizza of the day. A serving changes only under its player's lock."""

from datetime import date, timedelta

from games.daily import rules
from games.daily.models import Serving, board_of
from games.daily.venue import DailyVenue
from games.models import Opponent, Player, Result, Seat
from games.models.record import Record
from games.models.site_settings import today
from games.models.statements import lock_player
from games.play import deals, records, standings
from games.play.transaction import writing
from games.rules.errors import Conflict, Missing


def serve(*, player_id: int, number: int, day: date | None = None) -> Record:
    """Starts the player's one attempt at a course, or returns the match that they already have.

    A page passes the `day` that it shows. If that day is over, no new attempt is started.
    """
    if not 1 <= number <= len(rules.COURSES):
        raise Missing("no_such_course")
    with writing():
        player, now = lock_player(player_id), today()
        day = day or now
        if served := player.servings.filter(day=day, number=number).first():
            return Record.of(served.match)
        if day != now:
            raise Conflict("day_over")
        records.check_can_start(player)
        seats = [Seat(player=player), Seat(bot=Opponent.PERFECT)]
        venue = DailyVenue(f"{day}/{number}")
        record = deals.start(rules.day(day).course(number), seats, venue=venue.stored)
        player.servings.create(day=day, number=number, match=record.match)
        return record


def note_result(record: Record) -> None:
    if isinstance(record.venue, DailyVenue):
        serving = Serving.objects.get(match=record.match)
        serving.result = record.seats[0].result
        serving.late = (today() - serving.day).days > 1
        serving.save(update_fields=["result", "late"])
        post(lock_player(serving.player_id), serving.day)


def post_recent(player: Player) -> None:
    """Updates the boards of yesterday, today and tomorrow, in case the time zone changes."""
    for days in (-1, 0, 1):
        post(player, today() + timedelta(days=days))


def post(player: Player, day: date) -> None:
    results = player.servings.filter(day=day, result__in=[Result.WON, Result.LOST])
    won = results.filter(result=Result.WON).count() if results.exists() else None
    standings.post(player, board_of(day), won)
