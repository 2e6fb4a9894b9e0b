from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.db.models import Count

RIVALS = 7


def crown(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias = schema_editor.connection.alias
    won = apps.get_model("rivals", "Trial").objects.using(alias).exclude(series__winner=None)
    beaten = won.values("player").annotate(rivals=Count("rival", distinct=True))
    winners = beaten.filter(rivals=RIVALS).values("player")
    players = apps.get_model("games", "Player").objects.using(alias)
    players.filter(pk__in=winners).update(is_crowned=True)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0016_crowns"),
        ("rivals", "0003_finished_lessons"),
    ]

    operations = [migrations.RunPython(crown, migrations.RunPython.noop)]
