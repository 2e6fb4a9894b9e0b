from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import F

from games import audit
from games.models import (
    LedgerEntry,
    Match,
    Move,
    Player,
    Rating,
    RatingChange,
    Seat,
    Series,
    Standing,
)
from games.play import wallet
from games.play.transaction import writing
from tests.tables import bet, meet, move, play_best, win_against, win_card_game


def post(player, *line, **details):
    with writing():
        wallet.post(player, *line, **details)


def erase(sql):
    with connection.cursor() as cursor:
        cursor.execute(sql)


TAMPERING = {
    "the ledger adds up to": lambda: Player.objects.update(balance=F("balance") + 100),
    "does not follow from": lambda: erase("DELETE FROM games_ledgerentry WHERE kind = 'stake'"),
    "is a refill of 900": lambda: LedgerEntry.objects.create(
        player=Player.objects.first(), kind="refill", amount=900, balance_after=0
    ),
    "do not replay": lambda: Move.objects.filter(match__game="pizza").update(action="1"),
    "out of turn": lambda: Move.objects.filter(match__game="pizza", turn=1).update(seat=1),
    "but the moves give": lambda: Match.objects.filter(ending="poison").update(
        winner=1 - F("winner")
    ),
    "is stored as won": lambda: Seat.objects.update(result="won"),
    "the payout should be": lambda: Seat.objects.filter(stake__gt=0).update(payout=100),
    "break its commitment": lambda: Match.objects.exclude(secret="").update(secret="00:1"),
    "it should be finished": lambda: Series.objects.filter(kind="duel").update(winner=None),
    "its purse is more": lambda: Series.objects.filter(kind="session").update(purse=900_000),
    "the easy board shows 7": lambda: Standing.objects.filter(board="easy").update(value=7),
    "but its results give": lambda: Rating.objects.update(rating=2000),
    "not what Glicko-2 gives": lambda: RatingChange.objects.update(deviation_after=50),
    "rated for another result": lambda: RatingChange.objects.update(score=1 - F("score")),
    "changed no rating": lambda: RatingChange.objects.all().delete(),
    "refills a balance": lambda: post(Player.objects.first(), "refill", 10_000),
    "does not undo its voided game": lambda: post(
        Player.objects.first(), "void", 900, seat=Seat.objects.get(stake__gt=0)
    ),
    "the wrong lines": lambda: post(
        Player.objects.last(), "void", 0, seat=Seat.objects.get(stake__gt=0)
    ),
    "does not fit its clock": lambda: Match.objects.update(deadline=F("created_at")),
    "pizza change in match": lambda: RatingChange.objects.update(rating_before=2600),
    "rating is missing": lambda: Rating.objects.all().delete(),
}


@pytest.fixture
def _history(ann, bob, computer_round):
    computer_round(2)
    move(bet(ann), "king")
    win_against(ann)
    play_best(meet(ann, bob))
    win_card_game(win_card_game(meet(ann, bob, "duel"), 0), 0)
    assert audit.faults() == []


@pytest.mark.usefixtures("_history")
@pytest.mark.parametrize("words", TAMPERING)
def test_audit_catches(words):
    TAMPERING[words]()
    assert any(words in fault for fault in audit.faults())


def test_the_command_fails_and_names_the_player(ann):
    Player.objects.update(balance=200_000)
    printed = StringIO()
    with pytest.raises(CommandError) as failure:
        call_command("audit", stdout=printed)
    assert (failure.value.returncode, "Player ann" in printed.getvalue()) == (1, True)
