import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0012_short_days"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="series",
            options={
                "verbose_name": "series of games",
                "verbose_name_plural": "sessions, trials, pairs and duels",
            },
        ),
        migrations.RemoveConstraint(
            model_name="series",
            name="one_open_session",
        ),
        migrations.RemoveConstraint(
            model_name="series",
            name="only_sessions_have_an_owner",
        ),
        migrations.AlterField(
            model_name="match",
            name="series",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="matches",
                to="games.series",
                verbose_name="series of games",
            ),
        ),
        migrations.AlterField(
            model_name="seat",
            name="against",
            field=models.CharField(
                choices=[
                    ("easy", "Easy computer"),
                    ("medium", "Medium computer"),
                    ("perfect", "Perfect computer"),
                    ("dealer", "Computer"),
                    ("reader", "The Reader"),
                    ("hotseat", "Friend on one screen"),
                    ("person", "Another player"),
                    ("apprentice", "The Apprentice"),
                    ("cook", "The Cook"),
                    ("chef", "The Chef"),
                    ("guard", "The Guard"),
                    ("jester", "The Jester"),
                    ("mimic", "The Mimic"),
                    ("king", "The King"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="seat",
            name="bot",
            field=models.CharField(
                blank=True,
                choices=[
                    ("easy", "Easy computer"),
                    ("medium", "Medium computer"),
                    ("perfect", "Perfect computer"),
                    ("dealer", "Computer"),
                    ("reader", "The Reader"),
                    ("hotseat", "Friend on one screen"),
                    ("person", "Another player"),
                    ("apprentice", "The Apprentice"),
                    ("cook", "The Cook"),
                    ("chef", "The Chef"),
                    ("guard", "The Guard"),
                    ("jester", "The Jester"),
                    ("mimic", "The Mimic"),
                    ("king", "The King"),
                ],
                max_length=10,
                verbose_name="computer",
            ),
        ),
        migrations.AlterField(
            model_name="series",
            name="kind",
            field=models.CharField(
                choices=[
                    ("session", "Session"),
                    ("duel", "Duel"),
                    ("pair", "Pair"),
                    ("trial", "Trial"),
                ],
                max_length=10,
                verbose_name="kind",
            ),
        ),
        migrations.AlterField(
            model_name="series",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="series",
                to="games.player",
                verbose_name="player",
            ),
        ),
        migrations.AddConstraint(
            model_name="series",
            constraint=models.UniqueConstraint(
                condition=models.Q(("cards__gt", 0), ("status", "active")),
                fields=("player",),
                name="one_open_purse",
            ),
        ),
        migrations.AddConstraint(
            model_name="series",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("kind__in", ["session", "trial"]), ("player__isnull", False)),
                    models.Q(("kind__in", ["duel", "pair"]), ("player__isnull", True)),
                    _connector="OR",
                ),
                name="sessions_and_trials_have_an_owner",
            ),
        ),
    ]
