"""The one place where a match ends, is paid and is rated."""

from django.utils import timezone

from games import hooks
from games.models import Ending, Mode, Player, Result, Series, Status, statements
from games.models.codes import Format
from games.models.history import games_of
from games.models.record import Record
from games.play import deals, ratings, records, standings, wallet, weeks
from games.play.transaction import lock_players
from games.rules import betting, duel


def conclude(record: Record, winner: int | None, ending: str) -> None:
    """Ends the match and settles it by its format. Without a winner it is aborted."""
    players = lock_players(record.player_ids)
    mark(record, winner, ending)
    if not record.is_part_of_a_result:
        weeks.post(record, players, winner)
    settle = {
        Format.SESSION: _settle_bet,
        Format.TRIAL: _settle_bet,
        Format.PAIR: _settle_pair_game,
        Format.DUEL: _settle_duel_game,
    }
    settle.get(record.format, _settle_single)(record, players)
    for player in players.values():
        standings.post_balance(player)
    for hook in hooks.match_ended:
        hook(record)


def mark(record: Record, winner: int | None, ending: str) -> None:
    match = record.match
    match.status = Status.ABORTED if winner is None else Status.FINISHED
    match.winner, match.ending, match.deadline = winner, ending, None
    match.finished_at = match.finished_at or timezone.now()
    _store_outcome(record)


def reopen(record: Record) -> None:
    """Puts a game back under way. It is only for practice, which is not paid, rated or counted."""
    match = record.match
    match.status, match.winner, match.ending, match.finished_at = Status.ACTIVE, None, "", None
    _store_outcome(record)


def _store_outcome(record: Record) -> None:
    records.save(record, "status", "winner", "ending", "finished_at", "left_by", "missed_by")
    for seat in record.seats:
        seat.result = record.result_for(seat.index)
        seat.payout = betting.payout(seat.stake, seat.multiplier, won=seat.result == Result.WON)
        statements.update(seat, "result", "payout")


def _settle_single(record: Record, players: dict[int, Player]) -> None:
    match = record.match
    if match.winner is None:
        return
    seat = record.seats[match.winner]
    if match.rated:
        ratings.rate(match, [players[pk] for pk in record.player_ids], match.winner)
    elif match.mode == Mode.COMPUTER and seat.player_id:
        standings.post_wins(players[seat.player_id], seat.against)


def _settle_bet(record: Record, players: dict[int, Player]) -> None:
    seat, player = record.seats[0], players[record.player_ids[0]]
    if not seat.stake:
        return
    session = Series.objects.get(matches=seat.match_id)
    if seat.payout:
        wallet.post(player, wallet.Kind.PAYOUT, seat.payout, seat=seat)
        session.purse += seat.payout
    wallet.close_if_over(session, games_played=seat.match.number)
    session.save(update_fields=["purse", "status"])


def _settle_duel_game(record: Record, players: dict[int, Player]) -> None:
    match = record.match
    if match.ending != Ending.CARDS:
        _close_series(record, players, match.winner)
    elif duel.over(winners := _winners(match.series_id)):
        _close_series(record, players, duel.winner(winners))
    else:
        deals.next_of_duel(record)


def _settle_pair_game(record: Record, players: dict[int, Player]) -> None:
    match = record.match
    # Whoever ran out of time loses the second game too, and nobody is kept waiting for that.
    if match.number == 1 and match.ending in (Ending.POISON, Ending.CARDS, Ending.RESIGNED):
        deals.second_of_pair(record)
        return
    # The two have changed seats, so one seat winning twice is a game each.
    drawn = _winners(match.series_id) == [match.winner] * 2
    _close_series(record, players, None if drawn else match.winner)


def _close_series(record: Record, players: dict[int, Player], winner: int | None) -> None:
    """Ends a pair or a duel, as finished or aborted like its last game, and counts its result."""
    match = record.match
    series = Series(pk=match.series_id, status=match.status, winner=winner)
    statements.update(series, "status", "winner")
    weeks.post(record, players, winner)
    if match.rated and match.status == Status.FINISHED:
        ratings.rate(match, [players[pk] for pk in record.player_ids], winner)


def _winners(series_id: int | None) -> list[int]:
    return [winner for _code, winner, *_rest in games_of(series_id) if winner is not None]
