from typing import Any

from django.db import migrations, models


def fill(apps: Any, schema_editor: Any) -> None:
    """What every bet paid until it was stored."""
    bets = apps.get_model("games", "Seat").objects.using(schema_editor.connection.alias)
    for side, multiplier in (("king", 2), ("slave", 10)):
        bets.filter(stake__gt=0, side=side).update(multiplier=multiplier)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_boards_list_those_who_played"),
    ]

    operations = [
        migrations.CreateModel(
            name="Submission",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(db_index=True, max_length=64)),
                ("made", models.BigIntegerField()),
                ("expires_at", models.DateTimeField()),
            ],
        ),
        migrations.AddField(
            model_name="seat",
            name="multiplier",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
