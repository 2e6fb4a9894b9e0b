from random import Random

import pytest
from django.db.models import Sum

from games import audit
from games.models import Result, Series
from games.models.record import Record
from games.play import sessions, voiding, wallet
from games.rules import betting
from games.rules.errors import GameError
from tests.tables import balance, bet, bet_again, move, play, refused, resign, session_of, text_of


def test_stake_and_payout_move_balance_and_purse_together(ann, computer_round):
    computer_round(1)
    record = bet(ann, "slave", 3_000, purse=5_000)
    assert (balance(ann), session_of(record).purse) == (97_000, 2_000)
    move(record, "slave")
    assert (balance(ann), session_of(record).purse) == (127_000, 32_000)


def test_going_all_in_goes_on_but_losing_it_ends_the_session(ann, computer_round):
    computer_round(1)
    record = bet(ann, "king", 500, purse=500)
    assert session_of(record).active
    move(record, "king")
    assert (session_of(record).status, balance(ann)) == ("finished", 99_500)
    with refused("session_over"):
        bet_again(record, stake=100)


def test_four_cards(ann, computer_round):
    computer_round(4)
    record = play(bet(ann, "slave", cards=4), "citizen", "citizen", "citizen", "slave")
    assert record.match.winner == 0


def test_a_purse_is_at_most_the_balance_and_the_table_limit(ann):
    with refused("purse_over_balance"):
        sessions.start(player_id=ann.pk, purse=100_100)
    wallet.adjust(player_id=ann.pk, amount=2_000_000, reason="prize")
    with refused("purse_over_limit"):
        sessions.start(player_id=ann.pk, purse=1_000_100)
    assert sessions.start(player_id=ann.pk, purse=0).status == "finished"
    assert sessions.start(player_id=ann.pk, purse=1_000_000).status == "active"
    with refused("session_open"):
        sessions.start(player_id=ann.pk, purse=100)


def test_a_bet_is_taken_once_and_in_order(ann, bob):
    record = bet(ann)
    same = {"code": record.match.series.code, "number": 1, "side": "king", "stake": 10_000}
    assert sessions.bet(player_id=ann.pk, **same).match == record.match
    with refused("stale_bet"):
        sessions.bet(player_id=ann.pk, **same | {"side": "slave"})
    with refused("not_your_session"):
        sessions.bet(player_id=bob.pk, **same)
    with refused("game_under_way"):
        bet_again(record)
    resign(record, ann)
    with refused("future_bet"):
        sessions.bet(player_id=ann.pk, **same | {"number": 3})
    assert balance(ann) == 90_000


def test_a_player_may_leave_only_between_games(ann):
    record = bet(ann)
    with refused("game_under_way"):
        sessions.leave(player_id=ann.pk, code=record.match.series.code)
    resign(record, ann)
    assert sessions.leave(player_id=ann.pk, code=record.match.series.code).status == "finished"


def test_the_refill_is_for_the_broke_with_no_stake_down(ann):
    with refused("not_broke"):
        wallet.refill(player_id=ann.pk)
    record = bet(ann, stake=100_000)
    with refused("game_under_way"):
        wallet.refill(player_id=ann.pk)
    resign(record, ann)
    assert (wallet.refill(player_id=ann.pk).kind, balance(ann)) == ("refill", 10_000)


def test_the_reader_learns_from_finished_games_and_the_money_table_does_not(ann, computer_round):
    computer_round(*[5] * 24)
    for side in ["king", "slave"] * 12:
        record = play(bet(ann, side, 100, purse=100), "citizen", side)
        assert record.match.reader_chance is None
        sessions.leave(player_id=ann.pk, code=record.match.series.code)
    record = sessions.duel_reader(player_id=ann.pk)
    assert sessions.duel_reader(player_id=ann.pk).match == record.match
    for _ in range(2):
        while record.match.active:
            record = move(record, record.card_game().planned_card(0, 2))
        assert (record.match.winner, record.match.reader_games) == (1, 12)
        record = Record.of(record.match.following() or record.match)
    assert Series.objects.get(kind="duel").winner == 1
    assert not ann.ratings.exists()


def random_deed(player, rng):
    seat = player.seats.filter(result=Result.OPEN).first()
    code = str(player.open_purse() or "none")
    who, amount = {"player_id": player.pk}, 100 * rng.choice([1, 7, 300, balance(player) // 100])
    deeds = [
        lambda: sessions.start(**who, purse=amount),
        lambda: sessions.bet(
            **who,
            code=code,
            number=rng.randint(1, 3),
            side=rng.choice(["king", "slave"]),
            stake=amount,
        ),
    ] * 4 + [
        lambda: sessions.leave(**who, code=code),
        lambda: wallet.refill(**who),
        lambda: wallet.adjust(**who, amount=-amount, reason="fine"),
    ]
    if seat:
        record = Record.of(seat.match)
        deeds += [lambda: move(record, rng.choice(record.card_game().hand(0)))] * 20
        deeds.append(lambda: resign(record, player))
    if codes := list(player.seats.order_by("pk").values_list("match__code", flat=True)):
        deeds.append(lambda: voiding.void(code=rng.choice(codes), reason="test"))
    return rng.choice(deeds)


@pytest.mark.parametrize("seed", range(4))
def test_the_balance_is_the_sum_of_the_ledger_under_random_play(ann, seed):
    rng = Random(seed)
    for _ in range(250):
        before = balance(ann)
        try:
            random_deed(ann, rng)()
        except GameError:
            assert balance(ann) == before
        assert balance(ann) == ann.ledger.aggregate(total=Sum("amount"))["total"]
    assert ann.ledger.filter(kind="stake").count() > 2
    assert audit.faults() == []


def test_old_bets_keep_their_multiplier_when_the_rules_change(
    ann, as_ann, computer_round, monkeypatch
):
    computer_round(2, 2, 2)
    won = move(bet(ann, stake=1000), "king")
    under_way = bet_again(won, stake=1000)
    before = session_of(won).bets
    monkeypatch.setitem(betting.MULTIPLIER, "king", 3)
    assert session_of(won).bets == before
    later = move(bet_again(move(under_way, "king"), stake=1000), "king")
    assert [bet.payout for bet in session_of(later).bets] == [
        2000,
        2000,
        3000,
    ]
    page = text_of(as_ann.get("/rules/"))
    assert (audit.faults(), "3× the stake" in page, "2×" in page) == ([], True, False)
