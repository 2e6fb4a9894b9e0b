"""Works everything out again from the moves and the ledger, and names what differs."""

from games.management.audit import matches, money, ratings
from games.models.snapshot import snapshot


def faults() -> list[str]:
    with snapshot():
        return [*matches.faults(), *money.faults(), *ratings.faults()]
