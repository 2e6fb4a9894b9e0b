"""Works everything out again from the moves and the ledger, and names what differs."""

from games import _hooks
from games.management import _progress
from games.management.audit import matches, money, ratings
from games.models.snapshot import snapshot


def faults() -> list[str]:
    with snapshot():
        found = [*matches.faults(), *money.faults(), *ratings.faults()]
        _progress.stage("Checking the rest")
        return found + [fault for audit in _hooks.audits for fault in audit()]
