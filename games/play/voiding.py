"""Staff's way to strike a match from the record without rewriting history."""

from games import hooks
from games.models import Ending, Match, Mode, Player, Seat, Series, Status, Voiding
from games.models.codes import Format
from games.models.record import Record
from games.models.voided_money import if_voided
from games.play import endings, ratings, records, standings, wallet, weeks
from games.play.transaction import lock_players, writing
from games.rules.errors import Conflict


def void(*, code: str, reason: str, by_id: int | None = None) -> None:
    """Takes back the match's money, rating and win. A pair or a duel is voided as a whole."""
    reason = wallet.checked_reason(reason)
    with writing():
        games = _lock_whole(Record.find(code))
        if all(record.match.status == Status.ABORTED for record in games):
            raise Conflict("already_void")
        players = lock_players(games[0].player_ids)
        for record in games:
            match = record.match
            voiding = Voiding.objects.create(
                match=match, by_id=by_id, reason=reason, winner=match.winner, ending=match.ending
            )
            _void_game(record, players, voiding)
        if games[0].is_part_of_a_result:
            whole = Series.objects.filter(matches=games[0].match)
            whole.update(status=Status.ABORTED, winner=None)
        weeks.recount(list(players))
        for player in players.values():
            standings.post_balance(player)
        for hook in hooks.match_ended:
            hook(games[-1])


def _lock_whole(record: Record) -> list[Record]:
    if not record.is_part_of_a_result:
        return [records.lock(record.match.code)]
    # One at a time, so that a game dealt while this waited for a lock is found too.
    match: Match | None = Match.objects.get(series=record.match.series_id, number=1)
    games = []
    while match:
        games.append(records.lock(match.code))
        match = match.following()
    return games


def _void_game(record: Record, players: dict[int, Player], voiding: Voiding) -> None:
    seat = next(seat for seat in record.seats if seat.player_id)
    player = players[record.player_ids[0]]
    endings.mark(record, None, Ending.VOIDED)
    ratings.take_back(record.match, players)
    if seat.stake:
        _take_back_money(player, seat, voiding)
    elif record.format == Format.SINGLE and record.match.mode == Mode.COMPUTER:
        standings.post_wins(player, seat.against)


def _take_back_money(player: Player, seat: Seat, voiding: Voiding) -> None:
    """Spent winnings cannot be taken back, so they are set against the next voided game."""
    amount = if_voided(player, seat).change
    wallet.post(
        player, wallet.Kind.VOID, amount, seat=seat, reason=voiding.reason, by_id=voiding.by_id
    )
    session = Series.objects.get(matches=seat.match_id)
    session.purse = max(session.purse + amount, 0)
    session.save(update_fields=["purse"])
    wallet.review_session(player)
