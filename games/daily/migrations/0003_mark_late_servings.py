from typing import Any
from zoneinfo import ZoneInfo

from django.db import migrations


def mark(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    zones = apps.get_model("games", "SiteSettings").objects.using(alias)
    zone = ZoneInfo(zones.values_list("time_zone", flat=True).first() or "UTC")
    servings = apps.get_model("daily", "Serving").objects.using(alias)
    won = servings.filter(result="won").values_list("pk", "day", "match__finished_at")
    for pk, day, ended in list(won):
        if (ended.astimezone(zone).date() - day).days > 1:
            servings.filter(pk=pk).update(late=True)


class Migration(migrations.Migration):
    dependencies = [("daily", "0002_late_servings"), ("games", "0012_short_days")]

    operations = [migrations.RunPython(mark, migrations.RunPython.noop)]
