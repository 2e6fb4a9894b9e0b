"""Staff's way to strike a match from the record without rewriting history."""

from games.models import Ending, Match, Mode, Player, Series, Status
from games.models.record import Record
from games.play import endings, ratings, records, standings, wallet
from games.play.transaction import lock_players, writing
from games.rules.errors import Conflict


def void(*, code: str, reason: str) -> None:
    """Takes back the match's money, rating and win. A duel is voided as a whole."""
    reason = wallet.checked_reason(reason)
    with writing():
        games = _lock_whole(records.lock(code))
        if all(record.match.status == Status.ABORTED for record in games):
            raise Conflict("already_void")
        players = lock_players(games[0].player_ids)
        for record in games:
            _void_game(record, players, reason)
        if games[0].is_duel:
            duel = Series.objects.filter(matches=games[0].match)
            duel.update(status=Status.ABORTED, winner=None)


def _lock_whole(record: Record) -> list[Record]:
    if not record.is_duel:
        return [record]
    # One at a time, so that a game dealt while this waited for a lock is found too.
    match: Match | None = Match.objects.get(series=record.match.series_id, number=1)
    games = []
    while match:
        games.append(records.lock(match.code))
        match = match.following()
    return games


def _void_game(record: Record, players: dict[int, Player], reason: str) -> None:
    seat = next(seat for seat in record.seats if seat.player_id)
    player, gain = players[record.player_ids[0]], seat.payout - seat.stake
    record.match.void_reason = reason
    endings.mark(record, None, Ending.VOIDED)
    ratings.take_back(record.match, players)
    if seat.stake:
        # Winnings that are already spent cannot be taken back.
        amount = max(-gain, -player.balance)
        wallet.post(player, wallet.Kind.VOID, amount, seat=seat, reason=reason)
        session = Series.objects.get(matches=record.match)
        session.purse = max(session.purse + amount, 0)
        session.save(update_fields=["purse"])
        wallet.review_session(player)
    elif record.is_pizza and record.match.mode == Mode.COMPUTER:
        standings.post_wins(player, seat.against)
