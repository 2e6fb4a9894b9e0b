"""This week's boards."""

from datetime import date, timedelta

from games.models import Player, Standing
from games.models.record import Record
from games.models.site_settings import monday_of, site
from games.models.weeks import COUNTED_MODES, WINNINGS, WINS, dated, earned, this_weeks
from games.play import standings
from games.play.transaction import lock_players, must_be_writing, writing


def post(record: Record, players: dict[int, Player], winner: int | None) -> None:
    """Adds a game to this week's boards. `winner` is the seat, if any, that won a whole result."""
    must_be_writing()
    match = record.match
    if match.winner is None or not record.venue.counts or match.mode not in COUNTED_MODES:
        return
    assert match.finished_at is not None
    monday = monday_of(site().day_of(match.finished_at))
    for seat in record.seats:
        if seat.player_id and not players[seat.player_id].is_guest:
            if seat.index == winner:
                standings.add(seat.player_id, dated(monday, WINS), 1)
            if seat.stake:
                standings.add(seat.player_id, dated(monday, WINNINGS), seat.payout - seat.stake)


def recount(player_ids: list[int] | None = None) -> None:
    """Works this week's boards out again from the games, for these players or for everyone.

    The caller holds the locks of the players that it names.
    """
    with writing():
        lines = Standing.objects.filter(board__in=[this_weeks(WINS), this_weeks(WINNINGS)])
        if player_ids is None:
            listed = lines.values_list("player", flat=True)
            player_ids = list(lock_players({*listed, *(player for player, _board in earned())}))
        lines.filter(player__in=player_ids).delete()
        for (player_id, board), value in earned(player_ids).items():
            standings.add(player_id, board, value)


def prune(day: date) -> None:
    """Deletes the boards of days and weeks that were over by this day.

    Their names begin with a date, so they sort before all the others.
    """
    must_be_writing()
    Standing.objects.filter(board__lt=f"{day - timedelta(days=8):%Y%m%d}").delete()
