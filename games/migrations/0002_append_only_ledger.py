"""SQLite drops this trigger whenever a migration rebuilds the table. A test would then fail."""

from typing import Any

from django.db import migrations

STATEMENTS = {
    "sqlite": [
        "CREATE TRIGGER ledger_append_only BEFORE UPDATE ON games_ledgerentry"
        " BEGIN SELECT RAISE(ABORT, 'The ledger is append-only.'); END"
    ],
    "postgresql": [
        "CREATE FUNCTION ledger_append_only() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN"
        " RAISE integrity_constraint_violation USING MESSAGE = 'The ledger is append-only.'; END $$",
        "CREATE TRIGGER ledger_append_only BEFORE UPDATE ON games_ledgerentry"
        " FOR EACH ROW EXECUTE FUNCTION ledger_append_only()",
    ],
}
UNDO = {
    "sqlite": "DROP TRIGGER ledger_append_only",
    "postgresql": "DROP FUNCTION ledger_append_only CASCADE",
}


def guard(apps: Any, editor: Any) -> None:
    for statement in STATEMENTS[editor.connection.vendor]:
        editor.execute(statement)


def unguard(apps: Any, editor: Any) -> None:
    editor.execute(UNDO[editor.connection.vendor])


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]
    operations = [migrations.RunPython(guard, unguard)]
