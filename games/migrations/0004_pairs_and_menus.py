import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_who_left_and_what_was_chosen"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="series",
            options={
                "verbose_name": "session, pair or duel",
                "verbose_name_plural": "sessions, pairs and duels",
            },
        ),
        migrations.RemoveConstraint(
            model_name="series",
            name="only_sessions_have_an_owner",
        ),
        migrations.AddField(
            model_name="challenge",
            name="menu",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="challenge",
            name="pair",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="match",
            name="menu",
            field=models.CharField(blank=True, default="", max_length=5, verbose_name="menu"),
        ),
        migrations.AlterField(
            model_name="match",
            name="series",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="matches",
                to="games.series",
                verbose_name="session, pair or duel",
            ),
        ),
        migrations.AlterField(
            model_name="series",
            name="kind",
            field=models.CharField(
                choices=[("session", "Session"), ("duel", "Duel"), ("pair", "Pair")],
                max_length=10,
                verbose_name="kind",
            ),
        ),
        migrations.AddConstraint(
            model_name="series",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("kind", "session"), ("player__isnull", False)),
                    models.Q(("kind__in", ["duel", "pair"]), ("player__isnull", True)),
                    _connector="OR",
                ),
                name="only_sessions_have_an_owner",
            ),
        ),
    ]
