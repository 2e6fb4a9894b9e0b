"""The writers of trials and bookmarks. A trial changes only under its player's lock."""

from games import hooks
from games.models import Player, Result, Seat, Series, Status
from games.models.record import Record
from games.models.statements import lock_player
from games.play import deals, matches, records, standings, transaction, wallet
from games.play.transaction import writing
from games.rivals import ladder, queries
from games.rivals.models import BOARD, Bookmark, Trial
from games.rivals.rules import court
from games.rivals.rules.court import Court
from games.rivals.rules.kitchen import Kitchen
from games.rivals.venue import RivalsVenue
from games.rules import king_and_slave, menus
from games.rules.betting import UNIT
from games.rules.errors import Conflict, Illegal, Invalid


def begin(*, player_id: int, rival: str, number: int) -> Trial:
    """Begins a trial against a rival. Repeating its `number` returns the same trial."""
    rules = ladder.rules_of(rival)
    with writing():
        player = lock_player(player_id)
        own = player.trials.filter(rival=rival).select_related("series")
        if repeated := own.filter(number=number).first():
            return repeated
        if isinstance(rules, Court) and player.open_purse():
            raise Conflict("session_open")
        if own.filter(series__status=Status.ACTIVE).exists():
            raise Conflict("trial_open")
        if number != (due := own.count() + 1):
            raise Conflict("future_trial", number=due)
        records.check_can_start(player)
        series = Series(kind=Series.Kind.TRIAL, player=player, cards=0)
        trial = Trial(series=series, player=player, rival=rival, number=number)
        if isinstance(rules, Court):
            _bring_purse(series, rules, player)
            trial.habit_kind, trial.habit_k = rules.draw_habit(transaction.rng)
        else:
            _draw_deal(trial, rules, [])
        series.save()
        trial.save()
        return trial


def deal(
    *,
    player_id: int,
    rival: str,
    trial_number: int,
    number: int,
    start: bool | None = None,
    stake: int | None = None,
) -> Record:
    """Deals a trial's next game, or returns the same match on a repeat.

    A rival in the kitchen needs `start`, and one at court needs `stake`.
    """
    rules = ladder.rules_of(rival)
    if isinstance(rules, Kitchen) and (start is None or stake is not None):
        raise Invalid("start_needed")
    if isinstance(rules, Court) and (stake is None or start is not None):
        raise Invalid("stake_needed")
    with writing():
        player = lock_player(player_id)
        trial = queries.find(player=player, rival=rival, number=trial_number)
        own = list(player.seats.filter(match__series=trial.series).order_by("match__number"))
        if 1 <= number <= len(own):
            return _repeated(own[number - 1], start, stake)
        if not trial.active:
            raise Conflict("trial_over")
        _check_between_games(trial)
        if number != len(own) + 1:
            raise Conflict("future_game", number=len(own) + 1)
        records.check_can_start(player)
        if isinstance(rules, Court):
            return _bet(trial, rules, player, number, stake or 0)
        if not any(hooks.is_withheld(trial.deal.menu, viewer) for viewer in (None, player_id)):
            seats = [Seat(player=player), Seat(bot=rival)][:: 1 if start else -1]
            return deals.start(
                trial.deal, seats, series=trial.series, number=number, venue=_venue(trial)
            )
        _draw_next_deal(trial, rules)
    # Outside the transaction, or this error would undo the new deal.
    raise Conflict("deal_replaced")


def watch(*, player_id: int, rival: str, trial_number: int, number: int) -> Record:
    """Deals a game at court for the smallest stake, and plays it. A repeat changes nothing.

    The match is locked after its player, which is safe since nobody else can see it yet.
    """
    with writing():
        trial = queries.find(player=lock_player(player_id), rival=rival, number=trial_number)
        is_repeat = trial.series.matches.filter(number=number).exists()
        record = deal(
            player_id=player_id, rival=rival, trial_number=trial_number, number=number, stake=UNIT
        )
        if is_repeat:
            return record
        # Always the same round would hide a habit that follows the game's end.
        slave_round = king_and_slave.random_round(len(court.ROUNDS), transaction.rng)
        while record.match.active:
            game = record.card_game()
            card = game.planned_card(0, slave_round)
            record = matches.move(
                player_id=player_id, code=record.match.code, turn=game.turn, action=card
            )
        return record


def leave(*, player_id: int, rival: str, number: int) -> None:
    with writing():
        trial = queries.find(player=lock_player(player_id), rival=rival, number=number)
        if trial.active:
            _check_between_games(trial)
            _close(trial, None)


def judge(record: Record) -> None:
    """Ends or continues a trial after one of its games. It runs after every match's payout."""
    if not isinstance(venue := record.venue, RivalsVenue):
        return
    trial, rules = queries.find(series=record.match.series_id), venue.rules
    own = record.seats[1 - record.computer_seat]
    if isinstance(rules, Court):
        result = rules.result(trial.series.purse, record.match.number)
    else:
        result = rules.result([True] * (record.match.number - 1) + [own.result == Result.WON])
    if trial.active and result is not None:
        _close(trial, own.index if result else None)
    elif trial.active and isinstance(rules, Kitchen):
        _draw_next_deal(trial, rules)
    if trial.status in ("won", "void"):
        post(lock_player(trial.player_id))


def post(player: Player) -> None:
    """Brings the player's line on the board, and their crown, in step with their trials."""
    beaten = sum(rung.beaten for rung in queries.rungs(player.pk))
    standings.post(player, BOARD, beaten or None)
    Player.objects.filter(pk=player.pk).update(is_crowned=beaten == len(ladder.RIVALS))


def mark_lesson(*, player_id: int, lesson: str, steps_done: int, finished: bool) -> None:
    """Stores how far a player has come in a lesson. Repeating the lesson never lowers that."""
    with writing():
        bookmark, _is_new = lock_player(player_id).bookmarks.get_or_create(lesson=lesson)
        bookmark.steps_done = max(bookmark.steps_done, steps_done)
        bookmark.finished |= finished
        bookmark.save()


def forget_lessons(player: Player) -> None:
    Bookmark.objects.filter(player=player).delete()


def _bring_purse(series: Series, rules: Court, player: Player) -> None:
    if player.balance < rules.purse:
        raise Illegal("purse_short", purse=rules.purse, short=rules.purse - player.balance)
    series.cards, series.opening_purse, series.purse = len(court.ROUNDS), rules.purse, rules.purse


def _draw_deal(trial: Trial, rules: Kitchen, used: list[menus.Menu]) -> None:
    trial.pile = transaction.rng.choice(rules.piles)
    trial.menu = menus.as_text(deals.draw_menu(used)) if rules.has_menus else ""


def _draw_next_deal(trial: Trial, rules: Kitchen) -> None:
    used = [trial.menu, *trial.series.matches.values_list("menu", flat=True)]
    _draw_deal(trial, rules, [menus.from_text(menu) for menu in used])
    trial.save(update_fields=["pile", "menu"])


def _bet(trial: Trial, rules: Court, player: Player, number: int, stake: int) -> Record:
    rules.check_stake(stake, trial.series.purse)
    last = next((bet.seen for bet in reversed(queries.bets(trial.series.code))), None)
    own = Seat(player=player, stake=stake, multiplier=court.PAYS)
    record = deals.start(
        king_and_slave.deal(king_and_slave.SLAVE),
        [own, Seat(bot=trial.rival)],
        special_round=rules.draw_round(trial.habit, last, transaction.rng),
        series=trial.series,
        number=number,
        venue=_venue(trial),
    )
    wallet.take_stake(player, own, trial.series)
    return record


def _venue(trial: Trial) -> str:
    return RivalsVenue.of_trial(trial.rival, trial.series.code).stored


def _repeated(seat: Seat, start: bool | None, stake: int | None) -> Record:
    if stake is not None and seat.stake != stake:
        raise Conflict("stale_bet")
    if start is not None and (seat.index == 0) != start:
        raise Conflict("stale_start")
    return Record.of(seat.match)


def _check_between_games(trial: Trial) -> None:
    if trial.series.matches.filter(status=Status.ACTIVE).exists():
        raise Conflict("game_under_way")


def _close(trial: Trial, winning_seat: int | None) -> None:
    trial.series.status, trial.series.winner = Status.FINISHED, winning_seat
    trial.series.save(update_fields=["status", "winner"])
