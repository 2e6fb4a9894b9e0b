from games import audit
from games.models import Player, Seat, Standing
from games.play import players, voiding, wallet
from tests.tables import (
    balance,
    bet,
    bet_again,
    fresh,
    hotseat,
    meet,
    move,
    offer,
    play,
    refused,
    resign,
    session_of,
    win_against,
)


def test_voiding_a_game_under_way_returns_the_stake_once(ann):
    record = bet(ann)
    voiding.void(code=record.match.code, reason="power cut")
    with refused("already_void"):
        voiding.void(code=record.match.code, reason="again")
    assert (balance(ann), session_of(record).purse) == (100_000, 100_000)
    assert bet_again(record).match.number == 2


def test_voiding_a_win_takes_back_no_more_than_is_left(ann, computer_round):
    computer_round(1, 1)
    won = move(bet(ann, "slave", 50_000), "slave")
    lost = resign(bet_again(won, stake=500_000), ann)
    voiding.void(code=won.match.code, reason="staged")
    assert (balance(ann), ann.open_purse()) == (0, None)
    assert audit.faults() == []
    voiding.void(code=lost.match.code, reason="staged too")
    assert (balance(ann), audit.faults()) == (100_000, [])
    assert (fresh(won).match.voiding.winner, fresh(lost).match.voiding.ending) == (0, "resigned")


def test_voiding_a_pizza_win_takes_it_off_the_board(ann):
    voiding.void(code=win_against(ann, "medium").match.code, reason="staged")
    assert not Standing.objects.filter(board="medium").exists()


def test_an_adjustment_needs_a_reason_and_keeps_the_purse_within_the_balance(ann):
    record = resign(bet(ann), ann)
    for amount, reason, code in [
        (100, " ", "reason_needed"),
        (150, "x", "amount_unit"),
        (10**19, "x", "adjustment_size"),
        (-90_100, "x", "balance_too_low"),
    ]:
        with refused(code):
            wallet.adjust(player_id=ann.pk, amount=amount, reason=reason)
    wallet.adjust(player_id=ann.pk, amount=-89_000, reason="fine")
    assert session_of(record).purse == 1_000


def test_closing_an_account_settles_its_games_and_forgets_its_name(ann, bob):
    shared, staked, challenge = play(meet(ann, bob), 1, 2), bet(ann), offer(ann)
    hotseat(ann, names=("ann", "her brother"))
    players.close_account(player_id=ann.pk)
    assert fresh(shared).match.winner == shared.seat_of(bob.pk)
    assert (fresh(staked).match.winner, ann.open_purse()) == (1, None)
    challenge.refresh_from_db()
    assert challenge.state == "cancelled"
    assert {str(seat) for seat in Seat.objects.all()} == {
        "bob",
        "Deleted player",
        "Computer",
        "Friend",
    }
    assert (Player.objects.get(pk=ann.pk).user, ann.standings.count()) == (None, 0)
    assert audit.faults() == []
