"""Staff's way to strike a match from the record without rewriting history."""

from games import hooks
from games.models import Ending, Mode, Player, Seat, Series, Status, Voiding
from games.models.codes import Format
from games.models.record import Record
from games.models.voided_money import if_voided
from games.play import endings, ratings, standings, wallet, weeks
from games.play.players import lock_games
from games.play.transaction import writing
from games.rules.errors import Conflict


def void(*, code: str, reason: str, by_id: int | None = None) -> None:
    """Takes back the match's money, rating and win. A pair, a duel or a trial is voided whole."""
    reason = wallet.checked_reason(reason)
    with writing():
        whole = Record.find(code).whole()
        players = lock_games(whole)
        games = [Record.of(match) for match in whole.order_by("number")]
        if all(record.match.status == Status.ABORTED for record in games):
            raise Conflict("already_void")
        # Stakes come back before winnings go, so that the balance covers as much as it can.
        for record in sorted(games, key=lambda record: record.seats[0].payout):
            match = record.match
            voiding = Voiding.objects.create(
                match=match, by_id=by_id, reason=reason, winner=match.winner, ending=match.ending
            )
            _void_game(record, players, voiding)
        if games[0].is_part_of_a_result:
            series = Series.objects.filter(matches=games[0].match)
            series.update(status=Status.ABORTED, winner=None)
        if games[0].seats[0].stake:
            wallet.review_session(players[games[0].player_ids[0]])
        weeks.recount(list(players))
        for player in players.values():
            standings.post_balance(player)
        for hook in hooks.match_ended:
            hook(games[-1])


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
    """Undoes a bet's money. Winnings already spent are set against the next voided game."""
    amount = if_voided(player, [seat]).change
    wallet.post(
        player, wallet.Kind.VOID, amount, seat=seat, reason=voiding.reason, by_id=voiding.by_id
    )
    session = Series.objects.get(matches=seat.match_id)
    session.purse = max(session.purse + amount, 0)
    session.save(update_fields=["purse"])
