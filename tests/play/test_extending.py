"""What a package of its own can rely on."""

import json

import pytest

from games import audit, hooks
from games.models import Match
from games.play import players, records, standings, wallet
from tests.tables import fresh, hotseat, resign


def test_a_hook_runs_inside_the_ending_and_can_undo_it(ann, monkeypatch):
    def refuse(record):
        assert not Match.objects.get().active
        raise RuntimeError("no")

    monkeypatch.setattr(hooks, "match_ended", [refuse])
    record = hotseat(ann)
    with pytest.raises(RuntimeError):
        resign(record, ann)
    assert fresh(record).match.active


def test_deletion_export_and_audit_take_a_packages_own_data_along(ann, as_ann, monkeypatch):
    closed = []
    monkeypatch.setattr(hooks, "account_closing", [lambda player: closed.append(str(player))])
    monkeypatch.setattr(hooks, "export_lists", {"rooms": lambda pk: iter([[{"host": pk}]])})
    monkeypatch.setattr(hooks, "audits", [lambda: ["A room is wrong."]])
    assert json.loads(as_ann.get("/accounts/data.json").getvalue())["rooms"] == [{"host": ann.pk}]
    players.close_account(player_id=ann.pk)
    assert (closed, audit.faults()) == (["ann"], ["A room is wrong."])


def test_helpers_do_not_write_outside_a_transaction(ann):
    record = hotseat(ann)
    for helper in (
        lambda: records.save(record),
        lambda: standings.post(ann, "easy", 1),
        lambda: wallet.post(ann, "refill", 100),
    ):
        with pytest.raises(AssertionError, match="inside writing"):
            helper()
