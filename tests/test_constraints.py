"""What the database itself refuses, after all migrations."""

import pytest
from django.db import IntegrityError, transaction
from django.db.models import ProtectedError

from accounts.models import User
from games.models import LedgerEntry, Match, Move, Player, RatingChange, Seat, Series
from tests.tables import bet, meet, move, resign


def copy_of(row, **changes):
    row.pk, row._state.adding = None, True
    vars(row).update(changes)
    row.save()


FORBIDDEN = {
    "a negative balance": lambda: Player.objects.update(balance=-100),
    "a balance off the hundreds": lambda: Player.objects.update(balance=2**60 + 1),
    "a second open session": lambda: copy_of(Series.objects.get(), code="twin"),
    "a game number twice": lambda: copy_of(Match.objects.exclude(series=None).get(), code="twin"),
    "player and bot in a seat": lambda: Seat.objects.update(bot="easy"),
    "nobody in a seat": lambda: Seat.objects.update(bot="", player=None),
    "a second move in a turn": lambda: copy_of(Move.objects.first(), action="citizen"),
    "a second stake": lambda: copy_of(LedgerEntry.objects.get(kind="stake")),
    "a second payout": lambda: copy_of(LedgerEntry.objects.get(kind="payout")),
    "a payout for no seat": lambda: copy_of(LedgerEntry.objects.get(kind="payout"), seat_id=None),
    "a second grant": lambda: copy_of(LedgerEntry.objects.filter(kind="grant").first()),
    "editing the ledger": lambda: LedgerEntry.objects.update(amount=100),
    "deleting from the ledger": lambda: LedgerEntry.objects.first().delete(),
    "rating a result twice": lambda: copy_of(RatingChange.objects.first()),
    "a finished game without a winner": lambda: Match.objects.update(winner=None),
    "the same name in capitals": lambda: User.objects.bulk_create([User(username="ANN")]),
}


@pytest.fixture
def _some_history(ann, bob, computer_round):
    computer_round(2)
    move(bet(ann), "king")
    resign(meet(ann, bob), bob)


@pytest.mark.usefixtures("_some_history")
@pytest.mark.parametrize("name", FORBIDDEN)
def test_the_database_refuses(name):
    with pytest.raises(IntegrityError), transaction.atomic():
        FORBIDDEN[name]()


@pytest.mark.usefixtures("_some_history")
@pytest.mark.parametrize("model", [Player, Match, Series, Seat])
def test_history_is_never_cascaded_away(model):
    with pytest.raises(ProtectedError):
        model.objects.all().delete()
