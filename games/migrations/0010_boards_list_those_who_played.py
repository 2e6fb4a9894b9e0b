from typing import Any

from django.db import migrations


def unlist(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    finished = apps.get_model("games", "Seat").objects.using(alias)
    finished = finished.filter(result__in=["won", "lost", "shared"], player__isnull=False)
    lines = apps.get_model("games", "Standing").objects.using(alias).filter(board="balance")
    lines.exclude(player__in=finished.values("player")).delete()


class Migration(migrations.Migration):
    dependencies = [("games", "0009_wipe_free_pages")]
    operations = [migrations.RunPython(unlist, migrations.RunPython.noop)]
