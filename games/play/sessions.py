"""King and Slave against the computer: sessions for money, and duels with the Reader."""

from games.models import Opponent, Player, Result, Seat, Series, Status
from games.models.matches import own_session
from games.models.record import Record
from games.models.statements import lock_player
from games.play import deals, records, wallet
from games.play.transaction import writing
from games.rules import betting, king_and_slave
from games.rules.errors import Conflict


def start(*, player_id: int, purse: int, cards: int = king_and_slave.DEFAULT_CARDS) -> Series:
    king_and_slave.check_cards(cards)
    with writing():
        player = lock_player(player_id)
        if player.open_purse():
            raise Conflict("session_open")
        betting.check_purse(purse, player.balance)
        session = Series(
            kind=Series.Kind.SESSION, player=player, cards=cards, opening_purse=purse, purse=purse
        )
        wallet.close_if_over(session, games_played=0)
        session.save()
        return session


def bet(*, player_id: int, code: str, number: int, side: str, stake: int) -> Record:
    """Stakes a bet and deals its game. A bet already stored succeeds again, and changes nothing."""
    with writing():
        player = lock_player(player_id)
        session = own_session(code, player_id)
        placed = list(player.seats.filter(match__series=session).order_by("match__number"))
        if 1 <= number <= len(placed):
            return _repeated(placed[number - 1], side, stake)
        _check_between_games(session, player)
        if number != len(placed) + 1:
            raise Conflict("future_bet", number=len(placed) + 1)
        betting.check_stake(stake, session.purse)
        records.check_can_start(player)
        game = king_and_slave.deal(side, session.cards)
        own = Seat(player=player, stake=stake, multiplier=betting.MULTIPLIER[side])
        record = deals.start(game, [own, Seat(bot=Opponent.DEALER)], series=session, number=number)
        wallet.take_stake(player, own, session)
        return record


def leave(*, player_id: int, code: str) -> Series:
    with writing():
        player = lock_player(player_id)
        session = own_session(code, player_id)
        if session.status == Status.ACTIVE:
            _check_between_games(session, player)
            session.status = Status.FINISHED
            session.save(update_fields=["status"])
        return session


def duel_reader(*, player_id: int, cards: int = king_and_slave.DEFAULT_CARDS) -> Record:
    """Starts a duel with the Reader, or resumes the one that is open with this hand size."""
    king_and_slave.check_cards(cards)
    with writing():
        player = lock_player(player_id)
        duels = player.seats.filter(result=Result.OPEN, against=Opponent.READER)
        if seat := duels.filter(match__cards=cards).first():
            return Record.of(seat.match)
        records.check_can_start(player)
        return deals.duel([Seat(player=player), Seat(bot=Opponent.READER)], cards)


def _repeated(seat: Seat, side: str, stake: int) -> Record:
    if (seat.side, seat.stake) != (side, stake):
        raise Conflict("stale_bet")
    return Record.of(seat.match)


def _check_between_games(session: Series, player: Player) -> None:
    if session.status != Status.ACTIVE:
        raise Conflict("session_over")
    if player.staked_game():
        raise Conflict("game_under_way")
