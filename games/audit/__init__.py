"""Works everything out again from the moves and the ledger, and names what differs."""

from games import hooks
from games.audit import matches, money, ratings
from games.database.snapshot import snapshot
from games.terminal import progress


def faults() -> list[str]:
    with snapshot():
        found = [*matches.faults(), *money.faults(), *ratings.faults()]
        progress.stage("Checking the rest")
        return found + [fault for audit in hooks.audits for fault in audit()]
