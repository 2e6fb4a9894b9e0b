"""Works everything out again from the moves and the ledger, and names what differs."""

from games import _hooks
from games.management.audit import matches, money, ratings
from games.models.snapshot import snapshot


def faults() -> list[str]:
    with snapshot():
        audits = [matches.faults, money.faults, ratings.faults, *_hooks.audits]
        return [fault for audit in audits for fault in audit()]
