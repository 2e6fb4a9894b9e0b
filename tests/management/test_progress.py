import sys
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from config.backups import take
from tests.factories import PlayerFactory
from tests.management.terminals import Terminal
from tests.tables import meet


def run(monkeypatch, stderr, *args):
    monkeypatch.setattr(sys, "stderr", stderr)
    call_command(*args, stdout=(said := StringIO()))
    return said.getvalue()


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("audit", "Replaying matches... 50%"),
        ("backup", "Compressing... 100%"),
        ("restore", "Unpacking... 100%"),
    ],
)
def test_only_a_terminal_is_shown_progress(on_sqlite, tmp_path, monkeypatch, command, words):
    for _ in range(2):
        meet(PlayerFactory(), PlayerFactory())
    take.write(tmp_path / "site.zip")
    monkeypatch.setattr(take, "keep", lambda occasion: None)
    args = [command] if command == "audit" else [command, tmp_path / "site.zip"]
    terminal, pipe = Terminal(), StringIO()
    assert run(monkeypatch, terminal, *args) == run(monkeypatch, pipe, *args)
    assert words in terminal.getvalue()
    assert (terminal.last_line(), pipe.getvalue()) == ("", "")


def test_a_failure_starts_on_a_clean_line(on_sqlite, tmp_path, monkeypatch):
    take.write(backup := tmp_path / "site.zip")
    whole, terminal = backup.read_bytes(), Terminal()
    backup.write_bytes(whole[:2000] + bytes(100) + whole[2100:])
    with pytest.raises(CommandError, match="not a whole backup"):
        run(monkeypatch, terminal, "restore", backup)
    assert ("Unpacking" in terminal.getvalue(), terminal.last_line()) == (True, "")
